// Turns a test's values into C++ types, and back. It follows the student's code, under the course's flags, so
// it keeps to C++11. Containers are known by their members: their headers are slow to compile.
#pragma GCC system_header

#include <cstddef>
#include <type_traits>
#include <utility>

namespace gj {

struct Unfit {};

// Specialised for each of the student's classes.
template <class T> struct Own : std::false_type {};

template <class T> struct Tag { static char id; };
template <class T> char Tag<T>::id;

// Of two overloads that fit, the one with the higher rank is taken.
template <int N> struct Rank : Rank<N - 1> {};
template <> struct Rank<0> {};
typedef Rank<12> Best;

template <bool Condition> using If = typename std::enable_if<Condition, int>::type;
template <class T> using Bare = typename std::remove_cv<typename std::remove_reference<T>::type>::type;
template <class T> T &any();
template <class T> struct As {};
template <std::size_t... N> struct Places {};
template <std::size_t Count, std::size_t... N> struct Upto : Upto<Count - 1, Count - 1, N...> {};
template <std::size_t... N> struct Upto<0, N...> { typedef Places<N...> type; };

template <class Signature, int Place> struct Parameter;
template <class First, class... Rest> struct Parameter<void(First, Rest...), 0> { typedef First type; };
template <class First, class... Rest, int Place>
struct Parameter<void(First, Rest...), Place> : Parameter<void(Rest...), Place - 1> {};

template <class T> gj_type type_of() { return GJ_TYPE(T, (std::is_same<T, char>::value)); }

// Reading

template <class T> T read(const gj_value &value);

inline void need(bool holds) {
    if (!holds) throw Unfit();
}

inline bool is_sequence(const gj_value &value) { return value.kind >= GJ_LIST && value.kind <= GJ_SET; }

template <class T> T *object_in(const gj_value &value) {
    need(value.kind == GJ_OBJECT);
    if (value.as.object->type == &Tag<Bare<T>>::id) return static_cast<T *>(value.as.object->pointer);
    try {
        value.as.object->throw_pointer(value.as.object->pointer);
    } catch (T *base) {
        return base;
    } catch (...) {
    }
    throw Unfit();
}

template <class T, If<Own<T>::value && std::is_copy_constructible<T>::value> = 0>
T read_as(const gj_value &value, As<T>, Rank<12>) {
    return value.kind == GJ_OBJECT ? *object_in<T>(value) : Own<T>::from_items(value);
}

template <class T, If<Own<T>::value> = 0> T read_as(const gj_value &, As<T>, Rank<11>) { throw Unfit(); }

template <class T, If<Own<Bare<T>>::value> = 0> T *read_as(const gj_value &value, As<T *>, Rank<10>) {
    return value.kind == GJ_NONE ? nullptr : object_in<T>(value);
}

inline const char *read_as(const gj_value &value, As<const char *>, Rank<10>) {
    need(value.kind == GJ_TEXT);
    return value.as.text;
}

template <class T, If<std::is_arithmetic<T>::value> = 0> T read_as(const gj_value &value, As<T>, Rank<9>) {
    T number;
    need(gj_to_number(&value, type_of<T>(), &number));
    return number;
}

// A string, or a view of one. A grid's row is a list of characters.
template <class T, class = decltype(any<T>().substr(0)), If<sizeof(typename T::value_type) == 1> = 0>
T read_as(const gj_value &value, As<T>, Rank<8>) {
    if (value.kind == GJ_TEXT) return T(value.as.text, value.count);
    need(is_sequence(value));
    char *letters = reinterpret_cast<char *>(gj_of_items(GJ_LIST, value.count).as.items);
    for (unsigned at = 0; at < value.count; at++) {
        need(value.as.items[at].kind == GJ_TEXT);
        letters[at] = read<char>(value.as.items[at]);
    }
    return T(letters, value.count);
}

template <class T, class Mapped = typename T::mapped_type> T read_as(const gj_value &value, As<T>, Rank<7>) {
    need(value.kind == GJ_MAP);
    T map;
    for (unsigned at = 0; at < value.count; at += 2)
        map.emplace(read<typename T::key_type>(value.as.items[at]), read<Mapped>(value.as.items[at + 1]));
    return map;
}

template <class T, class Add> void add_items(const gj_value &value, Add add) {
    need(is_sequence(value) || (value.kind == GJ_TEXT && std::is_same<T, char>::value));
    for (unsigned at = 0; at < value.count; at++)
        add(read<T>(value.kind == GJ_TEXT ? gj_of_text(value.as.text + at, 1) : value.as.items[at]));
}

template <class T, class Item = typename T::value_type, class = decltype(any<T>().push_back(std::declval<Item>()))>
T read_as(const gj_value &value, As<T>, Rank<6>) {
    T items;
    add_items<Item>(value, [&](Item item) { items.push_back(std::move(item)); });
    return items;
}

// A set would lose a list's order and its repeats, so only a set becomes one.
template <class T, class Item = typename T::key_type> T read_as(const gj_value &value, As<T>, Rank<5>) {
    T items;
    need(value.kind == GJ_SET);
    add_items<Item>(value, [&](Item item) { items.insert(std::move(item)); });
    return items;
}

template <class T, class Item = typename T::container_type::value_type> T read_as(const gj_value &value, As<T>, Rank<4>) {
    T items;
    add_items<Item>(value, [&](Item item) { items.push(std::move(item)); });
    return items;
}

template <class T, std::size_t... N> T read_tuple(const gj_value &value, Places<N...>) {
    need(is_sequence(value) && value.count == sizeof...(N));
    return T{read<Bare<typename std::tuple_element<N, T>::type>>(value.as.items[N])...};
}

template <class T, std::size_t Count = std::tuple_size<T>::value> T read_as(const gj_value &value, As<T>, Rank<3>) {
    return read_tuple<T>(value, typename Upto<Count>::type());
}

template <class T, class = decltype(any<T>().value_or(any<typename T::value_type>()))>
T read_as(const gj_value &value, As<T>, Rank<2>) {
    return value.kind == GJ_NONE ? T() : T(read<typename T::value_type>(value));
}

// The runner owns the object, so a shared pointer to it owns nothing.
template <class T, class Item = typename T::element_type, class = decltype(any<T>().use_count()), If<Own<Bare<Item>>::value> = 0>
T read_as(const gj_value &value, As<T>, Rank<1>) {
    return T(T(), read<Item *>(value));
}

template <class T> T read_as(const gj_value &, As<T>, Rank<0>) { throw Unfit(); }

template <class T> T read(const gj_value &value) { return read_as(value, As<T>(), Best()); }

// A tuple may arrive as the student's own struct.
template <class T, class... Fields, std::size_t... N> T read_fields(const gj_value &value, Places<N...>) {
    need(is_sequence(value) && value.count == sizeof...(N));
    return T{read<Bare<Fields>>(value.as.items[N])...};
}

// Writing

template <class T> gj_value write(const T &value);

template <class T> gj_value object(T *pointer, bool is_ours) {
    typedef Bare<T> Class;
    gj_object made = {const_cast<Class *>(pointer), &Tag<Class>::id};
    if (is_ours) made.destroy = [](void *held) { delete static_cast<Class *>(held); };
    made.throw_pointer = [](void *held) { throw static_cast<Class *>(held); };
    made.fields = [](void *held) { return Own<Class>::fields(*static_cast<Class *>(held)); };
    return gj_of_object(made);
}

template <class T, If<Own<T>::value> = 0> gj_value write_as(const T &value, Rank<12>) {
    // A node may point back to one that is being written.
    static struct Outer { const T *value; Outer *outer; } *innermost;
    for (Outer *outer = innermost; outer; outer = outer->outer)
        if (outer->value == &value) return gj_of_name(GJ_UNREADABLE, "cycle of pointers");
    Outer own = {&value, innermost};
    innermost = &own;
    gj_value record = Own<T>::fields(value);
    innermost = own.outer;
    return record;
}

template <class T, If<std::is_convertible<T, const char *>::value> = 0> gj_value write_as(const T &text, Rank<11>) {
    return gj_of_array(type_of<char>(), 1, static_cast<const char *>(text), -1);
}

template <class T, If<std::is_arithmetic<T>::value> = 0> gj_value write_as(const T &value, Rank<10>) {
    return gj_of_number(type_of<T>(), &value);
}

template <class T, If<std::is_enum<T>::value> = 0> gj_value write_as(const T &value, Rank<9>) {
    return write(static_cast<long long>(value));
}

template <class T, class = decltype(any<T>().substr(0)), If<sizeof(typename T::value_type) == 1> = 0>
gj_value write_as(const T &text, Rank<8>) {
    return gj_of_text(reinterpret_cast<const char *>(text.data()), text.size());
}

template <class T, class = typename T::mapped_type> gj_value write_as(const T &map, Rank<7>) {
    gj_value result = gj_of_items(GJ_MAP, 2 * map.size()), *item = result.as.items;
    for (const auto &pair : map) {
        *item++ = write(pair.first);
        *item++ = write(pair.second);
    }
    return result;
}

template <class T> gj_value write_items(const T &items, int kind) {
    unsigned count = 0;
    for (auto at = items.begin(); at != items.end(); ++at) count++;
    gj_value result = gj_of_items(kind, count), *item = result.as.items;
    for (auto at = items.begin(); at != items.end(); ++at) *item++ = write<typename T::value_type>(*at);
    return result;
}

// The `insert` of a multiset has no such result, and a multiset is written as a list.
template <class T, class = decltype(any<T>().insert(any<typename T::key_type>()).second)>
gj_value write_as(const T &items, Rank<6>) {
    return write_items(items, GJ_SET);
}

template <class T, class = decltype(any<const T>().begin()), class = typename T::value_type>
gj_value write_as(const T &items, Rank<5>) {
    return write_items(items, GJ_LIST);
}

template <int> void get(); // so that the call below finds std::get by its argument

template <class T, std::size_t... N> gj_value write_tuple(const T &tuple, Places<N...>) {
    gj_value result = gj_of_items(GJ_TUPLE, sizeof...(N));
    int unused[] = {0, (result.as.items[N] = write(get<N>(tuple)), 0)...};
    return result;
}

template <class T, std::size_t Count = std::tuple_size<T>::value> gj_value write_as(const T &tuple, Rank<4>) {
    return write_tuple(tuple, typename Upto<Count>::type());
}

// An optional, or any kind of pointer.
template <class T, class = decltype(*any<const T>()), class = decltype(!any<const T>())>
gj_value write_as(const T &value, Rank<3>) {
    return !value ? gj_plain(GJ_NONE) : write(*value);
}

// What vector<bool> gives for an element.
template <class T, class = decltype(any<T>().flip()), If<std::is_convertible<T, bool>::value> = 0>
gj_value write_as(const T &value, Rank<2>) {
    return write<bool>(value);
}

template <class T, std::size_t Count, If<!std::is_same<T, char>::value> = 0>
gj_value write_as(const T (&items)[Count], Rank<12>) {
    gj_value result = gj_of_items(GJ_LIST, Count);
    for (std::size_t at = 0; at < Count; at++) result.as.items[at] = write(items[at]);
    return result;
}

template <class T> gj_value write_as(const T &, Rank<0>) { return gj_of_name(GJ_UNREADABLE, "C++ object"); }

template <class T> gj_value write(const T &value) { return write_as(value, Best()); }

// What a call gives. An object stays alive, so that a variable can hold it.

template <class T, If<Own<Bare<T>>::value && std::is_lvalue_reference<T>::value> = 0> gj_value result_as(T &&value, Rank<4>) {
    return object(&value, false);
}

template <class T, If<Own<Bare<T>>::value> = 0> gj_value result_as(T &&value, Rank<3>) {
    return object(new Bare<T>(std::move(value)), true);
}

template <class T, class Class = Bare<decltype(*any<T>())>, If<Own<Class>::value> = 0> gj_value result_as(T &&pointer, Rank<2>) {
    if (!pointer) return gj_plain(GJ_NONE);
    gj_object holder = {new Bare<T>(std::forward<T>(pointer))};
    holder.destroy = [](void *held) { delete static_cast<Bare<T> *>(held); };
    gj_of_object(holder);
    return object(&**static_cast<Bare<T> *>(holder.pointer), false);
}

template <class T> gj_value result_as(T &&value, Rank<0>) { return write(value); }

// `(call, Result(into))` works whether the call gives a value or is void.
struct Result {
    gj_value &into;
};

template <class T> void operator,(T &&value, Result result) { result.into = result_as(std::forward<T>(value), Best()); }

// One argument, of the parameter's own type.
template <class P, bool IsObject = Own<Bare<P>>::value> struct Argument {
    gj_value &given;
    Bare<P> value;
    explicit Argument(gj_value &given) : given(given), value(read<Bare<P>>(given)) {}
    P get() { return static_cast<P &&>(value); }
    void note_changes() {
        if (std::is_same<P, Bare<P> &>::value) given = write(value);
    }
};

template <class P> struct Argument<P, true> {
    Bare<P> *pointer;
    explicit Argument(gj_value &given)
        : pointer(object_in<Bare<P>>(given.kind == GJ_OBJECT ? given : Own<Bare<P>>::new_from_items(given))) {}
    typedef typename std::conditional<std::is_rvalue_reference<P>::value, P, Bare<P> &>::type Passed;
    Passed get() { return static_cast<Passed>(*pointer); }
    void note_changes() {}
};

// A function may be a method of a class such as `Solution`. All calls then share one object.
template <class T> T &instance() {
    static T *made = object_in<T>(object(new T(), true));
    return *made;
}

// It is called while an exception is being handled.
template <class Exception> void note_if_thrown(gj_call *call, const char *name) {
    try {
        throw;
    } catch (const Exception &) {
        __builtin_strncat(call->raised, name, sizeof call->raised - 1 - __builtin_strlen(call->raised));
    } catch (const Exception *) {
        __builtin_strncat(call->raised, name, sizeof call->raised - 1 - __builtin_strlen(call->raised));
    } catch (...) {
    }
}

} // namespace gj
