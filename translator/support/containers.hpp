// What libstdc++ keeps out of its headers for its containers. The structs have its layouts.
namespace __cleat_support {

// ---- <map> and <set>: a red-black tree ----

enum side : int { left, right };

/// The header is red. Its parent is the root, and its children are the first and last nodes.
struct tree_node {
    enum : int { red, black } colour;
    tree_node* parent;
    tree_node* left_child;
    tree_node* right_child;
};

inline tree_node* child(const tree_node* node, int on) {
    return on == left ? node->left_child : node->right_child;
}
inline void set_child(tree_node* node, int on, tree_node* value) {
    if (on == left)
        node->left_child = value;
    else
        node->right_child = value;
}
inline bool is_red(const tree_node* node) { return node && node->colour == tree_node::red; }
inline int side_of(const tree_node* node) { return node == node->parent->right_child; }

inline tree_node* outermost(tree_node* node, int on) {
    while (child(node, on)) node = child(node, on);
    return node;
}

inline tree_node* neighbour(tree_node* node, int on) {
    if (child(node, on)) return outermost(child(node, on), !on);
    tree_node* above = node->parent;
    for (; node == child(above, on); above = above->parent) node = above;
    // A root that is the last node has led up to the header, and then to itself again.
    return child(node, on) == above ? node : above;
}

inline tree_node* tree_next(tree_node* node) { return neighbour(node, right); }
inline tree_node* tree_previous(tree_node* node) {
    const bool is_header = is_red(node) && node->parent->parent == node;
    return is_header ? node->right_child : neighbour(node, left);
}

/// Hangs `other`, which may be null, where `node` hangs.
inline void take_place(tree_node* node, tree_node* other, tree_node* header) {
    if (node == header->parent)
        header->parent = other;
    else
        set_child(node->parent, side_of(node), other);
    if (other) other->parent = node->parent;
}

inline void adopt(tree_node* node, int on, tree_node* other) {
    set_child(node, on, other);
    if (other) other->parent = node;
}

/// Moves `node` down on that side.
inline void rotate(tree_node* node, int down, tree_node* header) {
    tree_node* rising = child(node, !down);
    take_place(node, rising, header);
    adopt(node, !down, child(rising, down));
    adopt(rising, down, node);
}

inline void tree_insert(bool is_left, tree_node* node, tree_node* parent, tree_node* header) {
    node->colour = tree_node::red;
    node->parent = parent;
    node->left_child = node->right_child = nullptr;
    if (parent == header) {
        header->parent = header->left_child = header->right_child = node;
    } else {
        set_child(parent, !is_left, node);
        if (parent == child(header, !is_left)) set_child(header, !is_left, node);
    }
    while (node != header->parent && is_red(node->parent)) {
        tree_node* above = node->parent;
        tree_node* top = above->parent;
        const int on = side_of(above);
        top->colour = tree_node::red;
        if (tree_node* uncle = child(top, !on); is_red(uncle)) {
            above->colour = uncle->colour = tree_node::black;
            node = top;
            continue;
        }
        if (side_of(node) != on) rotate(above, on, header);
        child(top, on)->colour = tree_node::black;
        rotate(top, !on, header);
        break;
    }
    header->parent->colour = tree_node::black;
}

/// The paths through `node`, a child of `above` that may be null, are one black node short.
inline void restore_black(tree_node* node, tree_node* above, tree_node* header) {
    while (node != header->parent && !is_red(node)) {
        const int on = node == above->left_child ? left : right;
        if (is_red(child(above, !on))) {
            child(above, !on)->colour = tree_node::black;
            above->colour = tree_node::red;
            rotate(above, on, header);
        }
        tree_node* sibling = child(above, !on);
        if (!is_red(sibling->left_child) && !is_red(sibling->right_child)) {
            sibling->colour = tree_node::red;
            node = above;
            above = above->parent;
            continue;
        }
        if (!is_red(child(sibling, !on))) {
            rotate(sibling, !on, header);
            sibling = sibling->parent;
        }
        sibling->colour = above->colour;
        above->colour = child(sibling, !on)->colour = tree_node::black;
        return rotate(above, on, header);
    }
    if (node) node->colour = tree_node::black;
}

inline tree_node* tree_erase(tree_node* node, tree_node* header) {
    // A node with two children is replaced by the next one, and that leaves the gap.
    tree_node* moved =
        node->left_child && node->right_child ? outermost(node->right_child, left) : node;
    tree_node* orphan = moved->left_child ? moved->left_child : moved->right_child;
    tree_node* above = moved->parent == node && moved != node ? moved : moved->parent;
    const bool was_black = !is_red(moved);
    if (node == header->left_child) header->left_child = orphan ? outermost(orphan, left) : above;
    if (node == header->right_child)
        header->right_child = orphan ? outermost(orphan, right) : above;
    take_place(moved, orphan, header);
    if (moved != node) {
        take_place(node, moved, header);
        adopt(moved, left, node->left_child);
        adopt(moved, right, node->right_child);
        moved->colour = node->colour;
    }
    if (was_black) restore_black(orphan, above, header);
    return node;
}

// ---- <list>: a ring ----

struct list_node {
    list_node* next;
    list_node* previous;
};

inline void join(list_node* first, list_node* second) {
    first->next = second;
    second->previous = first;
}

inline void list_insert(list_node* node, list_node* before) {
    join(before->previous, node);
    join(node, before);
}

inline void list_remove(list_node* node) { join(node->previous, node->next); }

inline void list_splice(list_node* before, list_node* first, list_node* end) {
    if (before == end) return;
    list_node* last = end->previous;
    join(first->previous, end);
    join(before->previous, first);
    join(last, before);
}

inline void list_reverse(list_node* header) {
    list_node* node = header;
    do {
        list_node* next = node->next;
        node->next = node->previous;
        node = node->previous = next;
    } while (node != header);
}

/// Gives `header` the nodes that were the ring of `old`.
inline void take_ring(list_node* header, const list_node* old, list_node* first, list_node* last) {
    join(header, first == old ? header : first);
    if (first != old) join(last, header);
}

inline void list_swap(list_node* a, list_node* b) {
    list_node* first = a->next;
    list_node* last = a->previous;
    take_ring(a, b, b->next, b->previous);
    take_ring(b, a, first, last);
}

// ---- <unordered_map> and <unordered_set> ----
// The order of their elements follows from these numbers, so they must be the host's.

inline constexpr u32 bucket_counts[] = {
    2,         3,         5,         7,         11,        13,        17,        19,
    23,        29,        31,        37,        41,        43,        47,        53,
    59,        61,        67,        71,        73,        79,        83,        89,
    97,        103,       109,       113,       127,       137,       139,       149,
    157,       167,       179,       193,       199,       211,       227,       241,
    257,       277,       293,       313,       337,       359,       383,       409,
    439,       467,       503,       541,       577,       619,       661,       709,
    761,       823,       887,       953,       1031,      1109,      1193,      1289,
    1381,      1493,      1613,      1741,      1879,      2029,      2179,      2357,
    2549,      2753,      2971,      3209,      3469,      3739,      4027,      4349,
    4703,      5087,      5503,      5953,      6427,      6949,      7517,      8123,
    8783,      9497,      10273,     11113,     12011,     12983,     14033,     15173,
    16411,     17749,     19183,     20753,     22447,     24281,     26267,     28411,
    30727,     33223,     35933,     38873,     42043,     45481,     49201,     53201,
    57557,     62233,     67307,     72817,     78779,     85229,     92203,     99733,
    107897,    116731,    126271,    136607,    147793,    159871,    172933,    187091,
    202409,    218971,    236897,    256279,    277261,    299951,    324503,    351061,
    379787,    410857,    444487,    480881,    520241,    562841,    608903,    658753,
    712697,    771049,    834181,    902483,    976369,    1056323,   1142821,   1236397,
    1337629,   1447153,   1565659,   1693859,   1832561,   1982627,   2144977,   2320627,
    2510653,   2716249,   2938679,   3179303,   3439651,   3721303,   4026031,   4355707,
    4712381,   5098259,   5515729,   5967347,   6456007,   6984629,   7556579,   8175383,
    8844859,   9569143,   10352717,  11200489,  12117689,  13109983,  14183539,  15345007,
    16601593,  17961079,  19431899,  21023161,  22744717,  24607243,  26622317,  28802401,
    31160981,  33712729,  36473443,  39460231,  42691603,  46187573,  49969847,  54061849,
    58488943,  63278561,  68460391,  74066549,  80131819,  86693767,  93793069,  101473717,
    109783337, 118773397, 128499677, 139022417, 150406843, 162723577, 176048909, 190465427,
    206062531, 222936881, 241193053, 260944219, 282312799, 305431229, 330442829, 357502601,
    386778277, 418451333, 452718089, 489790921, 529899637};

struct rehash_policy {
    float max_load;
    size grows_past;
};

inline size next_bucket_count(rehash_policy* policy, size least) {
    if (least == 0) return 1;
    // No heap has room for the last, so a table that wants more fails as it allocates.
    size k = 0;
    while (k + 1 < sizeof bucket_counts / sizeof(u32) && bucket_counts[k] < least) ++k;
    policy->grows_past = size(bucket_counts[k] * double(policy->max_load));
    return bucket_counts[k];
}

struct rehash_answer {
    bool is_needed;
    size buckets;
};

inline rehash_answer needs_rehash(rehash_policy* policy, size buckets, size held, size added) {
    size count = held + added;
    if (count <= policy->grows_past) return {false, 0};
    if (policy->grows_past == 0 && count < 11) count = 11;
    const double least = count / double(policy->max_load);
    if (least < buckets) {
        policy->grows_past = size(buckets * double(policy->max_load));
        return {false, 0};
    }
    return {true,
            next_bucket_count(policy, size(least) < 2 * buckets ? 2 * buckets : size(least) + 1)};
}

inline u64 little_endian(const u8* bytes, size count) {
    u64 word = 0;
    while (count > 0) word = word << 8 | bytes[--count];
    return word;
}

/// MurmurHash64A.
inline size hash_bytes(const u8* bytes, size count, size seed) {
    constexpr u64 factor = 0xc6a4a7935bd1e995;
    u64 hash = seed ^ count * factor;
    for (; count >= 8; count -= 8, bytes += 8) {
        const u64 word = little_endian(bytes, 8) * factor;
        hash = (hash ^ (word ^ word >> 47) * factor) * factor;
    }
    if (count > 0) hash = (hash ^ little_endian(bytes, count)) * factor;
    hash = (hash ^ hash >> 47) * factor;
    return hash ^ hash >> 47;
}

} // namespace __cleat_support
