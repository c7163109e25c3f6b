// Each object notes its life in a log, and the step that `fails_at` throws.
#include <cstdint>
#include <exception>

struct journal {
    int fails_at;
    std::uint64_t log = 1;
    int steps = 0;
    void note(int mark) { log = log * 131 + mark; }
};

struct tracked {
    journal* book;
    int number;
    tracked(journal& given) : book(&given), number(++given.steps) {
        if (number == given.fails_at) throw number;
        book->note(number);
    }
    tracked(const tracked& other) : tracked(*other.book) {}
    ~tracked() { book->note(-number - 50 * std::uncaught_exceptions()); }
};

static std::int64_t attempt(int x, auto work) {
    journal book{1 + x % 12};
    try {
        work(book);
    } catch (int number) {
        book.note(1000 + number);
    }
    return std::int64_t(book.log);
}

struct whole : tracked {
    tracked first;
    tracked pair[2];
    explicit whole(journal& book) : tracked(book), first(book), pair{book, book} {
        const tracked local(book);
    }
    whole(journal& book, int) try : whole(book) { const tracked local(book); } catch (int) {
        book.note(99);
    }
};
std::int64_t probe_members(int x, const int*) {
    return attempt(x, [](journal& book) {
        const whole made(book, 0);
        const whole copy = made;
    });
}

static tracked passed_on(tracked given, bool is_copied) {
    tracked result(*given.book);
    if (is_copied) tracked{result};
    return result;
}
std::int64_t probe_temporaries(int x, const int*) {
    return attempt(x, [=](journal& book) {
        const tracked& kept = passed_on(book, x % 5 < 3);
        book.note(x % 2 ? passed_on(kept, true).number : 0);
    });
}

std::int64_t probe_new(int x, const int*) {
    struct aggregate {
        tracked first, second;
    };
    return attempt(x, [](journal& book) {
        delete new aggregate{book, book};
        delete[] new tracked[3]{book, book, book};
    });
}

struct careful {
    journal& book;
    ~careful() {
        try {
            throw tracked(book);
        } catch (const tracked& caught) {
            book.note(caught.number);
        } catch (int) {
            book.note(7);
        }
    }
};
struct careless {
    bool throws;
    ~careless() noexcept(false) {
        if (throws) throw 5;
    }
};
std::int64_t probe_destructors_that_throw(int x, const int*) {
    return attempt(x, [=](journal& book) {
        const careful outer{book};
        const tracked inner(book);
        const careless last{x % 5 < 2};
    });
}
