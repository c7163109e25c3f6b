// Exceptions that can be caught. One that is thrown is left pending, and each caller tests for it.
namespace __cleat_support {

struct thrown {
    void* object;
    void (*destroy)(void*);
    /// The value for a handler that takes a pointer, which for a method has two words.
    struct {
        void* pointer;
        size adjustment;
    } as_caught;
    /// Lowering numbers the types, and the places that throw.
    int type;
    int site;
    /// The handlers and exception_ptrs that have it, and one more while it is pending.
    int holders;
};

inline struct exception_state {
    thrown* pending;
    /// That of the innermost handler.
    thrown* caught;
    int uncaught;
} exceptions;

inline void hold(thrown* e) {
    if (e) ++e->holders;
}

inline void let_go(thrown* e) {
    if (!e || --e->holders > 0) return;
    if (e->destroy) e->destroy(e->object);
    release(e->object);
    release(e);
}

inline void rethrow(thrown* e) {
    ++e->holders;
    ++exceptions.uncaught;
    exceptions.pending = e;
}

inline void raise(void* object, void (*destroy)(void*), int type, int site) {
    auto* e = static_cast<thrown*>(allocate(sizeof(thrown)));
    e->object = object;
    e->destroy = destroy;
    e->type = type;
    e->site = site;
    e->holders = 0;
    rethrow(e);
}

/// Returns what to give end_catch.
inline thrown* begin_catch() {
    thrown* outer = exceptions.caught;
    exceptions.caught = exceptions.pending;
    exceptions.pending = nullptr;
    --exceptions.uncaught;
    return outer;
}

inline void end_catch(thrown* outer) {
    thrown* e = exceptions.caught;
    exceptions.caught = outer;
    let_go(e);
}

// ---- <exception> ----

inline int uncaught_exceptions() { return exceptions.uncaught; }
inline void hold_pointee(thrown* const* pointer) { hold(*pointer); }
inline void let_go_of_pointee(thrown* const* pointer) { let_go(*pointer); }
/// The pointer comes after that of the virtual table.
inline void let_go_of_nested(thrown* const* nested) { let_go(nested[1]); }
inline void current_exception(thrown** result) { hold(*result = exceptions.caught); }

// ---- <stdexcept> ----

/// The layout of std::logic_error, std::runtime_error and their kin.
struct error_with_text {
    const u64* table;
    u8* text;
};

inline const u8* text_of(const error_with_text* error) { return error->text; }
inline void release_text(void* error) { release(static_cast<error_with_text*>(error)->text); }
inline void set_text(error_with_text* error, const u8* text) { error->text = strdup(text); }
inline void replace_text(error_with_text* error, const u8* text) {
    const u8* old = error->text;
    set_text(error, text);
    release(old);
}

inline u8* write_number(u8* to, size number) {
    u8* end = to + 1;
    for (size rest = number; rest >= 10; rest /= 10) ++end;
    for (u8* at = end; at != to; number /= 10) *--at = u8('0' + number % 10);
    return end;
}

/// The library's own messages have at most one %s and two %zu.
inline void raise_with_text(const u64* table, int type, int site, const u8* format, const u8* text,
                            size number, size next_number) {
    auto* error = static_cast<error_with_text*>(allocate(sizeof(error_with_text)));
    error->table = table;
    u8* to = error->text = static_cast<u8*>(allocate(strlen(format) + strlen(text) + 41));
    for (; *format != 0; ++format) {
        if (*format != '%') {
            *to++ = *format;
        } else if (*++format == 's') {
            to = strcpy(to, text) + strlen(text);
        } else {
            to = write_number(to, number);
            number = next_number;
            ++format;
        }
    }
    *to = 0;
    raise(error, release_text, type, site);
}

} // namespace __cleat_support
