/* Calls a student's C or C++ functions and classes. See generic/calls.py for what it reads and writes. */
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "gj_calls.h"

enum { MAX_ARGUMENTS = 64, CHUNK_BYTES = 1 << 20 };

/* Defined by gj_leaks.c, where leaks count. What a function returns is its caller's to free. */
extern void gj_forget(const void *block) __attribute__((weak));

/* Memory for values. That of a statement is used again, unless a variable holds some of it. */

static struct chunk { struct chunk *older; size_t used, size; long double data[]; } *newest;

static void *checked(void *memory) {
    if (!memory) {
        fputs("std::bad_alloc\n", stderr);
        abort();
    }
    return memory;
}

static void *allocate(size_t size) {
    size = (size + 15) / 16 * 16;
    if (!newest || newest->used + size > newest->size) {
        size_t room = size > CHUNK_BYTES ? size : CHUNK_BYTES;
        struct chunk *chunk = checked(malloc(sizeof *chunk + room));
        *chunk = (struct chunk){newest, 0, room};
        newest = chunk;
    }
    newest->used += size;
    return (char *)newest->data + newest->used - size;
}

static void release_since(struct chunk *chunk, size_t used) {
    while (newest != chunk) {
        struct chunk *older = newest->older;
        free(newest);
        newest = older;
    }
    newest->used = used;
}

/* Values */

static gj_object *objects;

gj_type gj_type_of(unsigned size, char kind) { return (gj_type){size, kind}; }

gj_value gj_plain(int kind) { return (gj_value){.kind = kind}; }

gj_value gj_of_text(const char *text, unsigned size) {
    char *copy = allocate(size + 1);
    if (size) memcpy(copy, text, size);
    copy[size] = '\0';
    return (gj_value){GJ_TEXT, size, {.text = copy}};
}

gj_value gj_of_name(int kind, const char *name) { return (gj_value){kind, strlen(name), {.text = name}}; }

gj_value gj_of_items(int kind, unsigned count) {
    return (gj_value){kind, count, {.items = allocate(count * sizeof(gj_value))}};
}

gj_value gj_of_object(gj_object object) {
    object.older = objects;
    objects = memcpy(checked(malloc(sizeof object)), &object, sizeof object);
    return (gj_value){GJ_OBJECT, 0, {.object = objects}};
}

gj_value gj_of_number(gj_type type, const void *number) {
    gj_value value = gj_plain(type.kind == 'b' ? GJ_BOOL : type.kind == 'u' ? GJ_NATURAL : GJ_INTEGER);
    int is_signed = type.kind == 'i';
    if (type.kind == 'c') return gj_of_text(number, 1);
    if (type.kind == 'f') {
        value.kind = GJ_REAL;
        value.as.real = type.size == 4 ? *(float *)number : type.size == 8 ? *(double *)number : *(long double *)number;
        value.count = type.size;
    } else if (type.size == 1) {
        value.as.integer = is_signed ? *(signed char *)number : *(unsigned char *)number;
    } else if (type.size == 2) {
        value.as.integer = is_signed ? *(short *)number : *(unsigned short *)number;
    } else if (type.size == 4) {
        value.as.integer = is_signed ? (long long)*(int *)number : (long long)*(unsigned *)number;
    } else if (type.size == 8) {
        value.as.integer = *(long long *)number;
    } else {
        return gj_of_name(GJ_UNREADABLE, "__int128");
    }
    return value;
}

static int is_sequence(const gj_value *value) { return value->kind >= GJ_LIST && value->kind <= GJ_SET; }

int gj_to_number(const gj_value *value, gj_type type, void *number) {
    if (value->kind == GJ_TEXT && value->count == 1 && type.size == 1 && type.kind != 'b') {
        *(char *)number = value->as.text[0];
        return 1;
    }
    if (value->kind < GJ_BOOL || value->kind > GJ_REAL) return 0;
    if (type.kind == 'f') {
        long double real = value->as.integer;
        if (value->kind != GJ_INTEGER) real = value->kind == GJ_REAL ? value->as.real : (long double)value->as.natural;
        if (type.size == 4) *(float *)number = real;
        else if (type.size == 8) *(double *)number = real;
        else *(long double *)number = real;
        return 1;
    }
    int is_negative = value->kind == GJ_INTEGER && value->as.integer < 0;
    int bits = type.kind == 'b' ? 1 : 8 * type.size - (type.kind != 'u');
    unsigned long long magnitude = is_negative ? ~value->as.natural : value->as.natural;
    if (value->kind == GJ_REAL || (is_negative && strchr("ub", type.kind)) || (bits < 64 && magnitude >> bits)) return 0;
    memset(number, is_negative ? 0xff : 0, type.size);
    memcpy(number, &value->as.natural, type.size < 8 ? type.size : 8); /* every machine that we run on is little-endian */
    return 1;
}

/* C arrays. Each is a block of just its size, so that the sanitizers notice an index outside it. */

static struct array {
    gj_value *value;
    gj_type type;
    int depth;
    unsigned row_length;
    void *block;
} arrays[MAX_ARGUMENTS];
static int array_count;

/* A row of characters ends with a NUL, as a string does. */
static size_t row_size(const gj_value *row, gj_type type) {
    size_t count = row->kind == GJ_TEXT || is_sequence(row) ? row->count : 1;
    return (count + (type.size == 1 && type.kind != 'b')) * type.size;
}

static int fill_row(const gj_value *row, gj_type type, char *block) {
    if (row->kind == GJ_TEXT) {
        if (type.size == 1) memcpy(block, row->as.text, row->count);
        return type.size == 1;
    }
    if (!is_sequence(row)) return gj_to_number(row, type, block);
    for (unsigned at = 0; at < row->count; at++)
        if (!gj_to_number(&row->as.items[at], type, block + at * type.size)) return 0;
    return 1;
}

static char *row_of(const struct array *array, unsigned at) {
    return array->row_length ? (char *)array->block + (size_t)at * array->row_length * array->type.size
                             : ((char **)array->block)[at];
}

int gj_to_array(gj_value *value, gj_type type, int depth, unsigned row_length, void **result) {
    *result = NULL;
    if (value->kind == GJ_NONE) return 1;
    if (depth == 2 && !is_sequence(value)) return 0;
    struct array *array = &arrays[array_count++];
    size_t row_bytes = row_length ? (size_t)row_length * type.size : sizeof(char *);
    *array = (struct array){value, type, depth, row_length, NULL};
    /* A program that declares `char g[][100]` is given the NUL of a last row that is full. */
    size_t size = depth == 1 ? row_size(value, type) : value->count * row_bytes + (row_length && type.size == 1);
    *result = array->block = checked(calloc(size ? size : 1, 1));
    if (depth == 1) return fill_row(value, type, array->block);
    for (unsigned at = 0; at < value->count; at++) {
        const gj_value *row = &value->as.items[at];
        if (!(is_sequence(row) || row->kind == GJ_TEXT) || (row_length && row->count > row_length)) return 0;
        if (!row_length) ((char **)array->block)[at] = checked(calloc(row_size(row, type) + !row->count, 1));
        if (!fill_row(row, type, row_of(array, at))) return 0;
    }
    return 1;
}

static gj_value of_row(gj_type type, const char *row, long length) {
    if (!row) return length ? gj_plain(GJ_NONE) : gj_of_items(GJ_LIST, 0);
    if (length < 0) return type.kind == 'c' ? gj_of_text(row, strlen(row)) : gj_of_name(GJ_UNREADABLE, "pointer with no length");
    gj_value list = gj_of_items(GJ_LIST, length);
    for (long at = 0; at < length; at++) list.as.items[at] = gj_of_number(type, row + at * type.size);
    return list;
}

gj_value gj_of_array(gj_type type, int depth, const void *array, long length) {
    if (gj_forget) gj_forget(array);
    if (depth == 1 || !array) return of_row(type, array, length);
    if (length < 0) return gj_of_name(GJ_UNREADABLE, "pointer with no length");
    gj_value list = gj_of_items(GJ_LIST, length);
    for (long at = 0; at < length; at++) list.as.items[at] = gj_of_array(type, 1, ((void **)array)[at], -1);
    return list;
}

static gj_value row_left(const gj_value *was, gj_type type, const char *row, size_t most_bytes) {
    if (was->kind == GJ_TEXT) return gj_of_text(row, strnlen(row, most_bytes));
    return is_sequence(was) ? of_row(type, row, was->count) : gj_of_number(type, row);
}

static void release_arrays(int keeps_changes) {
    while (array_count) {
        struct array *array = &arrays[--array_count];
        gj_value was = *array->value;
        if (keeps_changes && array->depth == 1) *array->value = row_left(&was, array->type, array->block, was.count);
        if (keeps_changes && array->depth == 2) *array->value = gj_of_items(GJ_LIST, was.count);
        for (unsigned at = 0; array->depth == 2 && at < was.count; at++) {
            /* Rows of text may have been put in another order, so their lengths are not known. */
            size_t most = array->row_length ? array->row_length : (size_t)-1 / 2;
            if (keeps_changes) array->value->as.items[at] = row_left(&was.as.items[at], array->type, row_of(array, at), most);
        }
        free(array->block); /* its rows stay: the program may have replaced them */
    }
}

/* Writing values as Python would */

static struct { char *text; size_t size, room; } line;
static const char *unreadable;

static void append(const char *text, size_t size) {
    if (line.size + size > line.room) line.text = checked(realloc(line.text, line.room = 2 * (line.size + size)));
    if (size) memcpy(line.text + line.size, text, size);
    line.size += size;
}

static void say(const char *format, ...) {
    char text[512];
    va_list rest;
    va_start(rest, format);
    append(text, vsnprintf(text, sizeof text, format, rest));
    va_end(rest);
}

static void say_real(const gj_value *value) {
    char text[40];
    double real = value->as.real;
    int is_float = value->count == 4;
    for (int digits = is_float ? 6 : 15; digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, real);
        if (is_float ? strtof(text, NULL) == (float)real : strtod(text, NULL) == real) break;
    }
    say("%s%s", isnan(real) ? "nan" : text, strpbrk(text, ".en") ? "" : ".0");
}

static void say_text(const gj_value *value) {
    append("'", 1);
    for (unsigned at = 0; at < value->count; at++) {
        unsigned char letter = value->as.text[at];
        const char *escapes = "\n\t\r\\'", *escape = letter ? strchr(escapes, letter) : NULL;
        if (escape) say("\\%c", "ntr\\'"[escape - escapes]);
        else if (letter < ' ' || letter == 0x7f) say("\\x%02x", letter);
        else append(value->as.text + at, 1);
    }
    append("'", 1);
}

/* Inside a set or a key, a sequence is a tuple. */
static void say_value(const gj_value *value, int is_key) {
    const gj_value *items = value->as.items;
    switch (value->kind) {
    case GJ_NONE: return say("None");
    case GJ_BOOL: return say(value->as.integer ? "True" : "False");
    case GJ_INTEGER: return say("%lld", value->as.integer);
    case GJ_NATURAL: return say("%llu", value->as.natural);
    case GJ_REAL: return say_real(value);
    case GJ_TEXT: return say_text(value);
    case GJ_UNREADABLE: unreadable = value->as.text; return;
    case GJ_OBJECT: {
        gj_value record = value->as.object->fields(value->as.object->pointer);
        return say_value(&record, is_key);
    }
    case GJ_RECORD:
        say("%.200s(", items[0].as.text);
        for (unsigned at = 1; at < value->count; at += 2) {
            say("%s%.200s=", at > 1 ? ", " : "", items[at].as.text);
            say_value(&items[at + 1], 0);
        }
        return say(")");
    }
    int is_set = value->kind == GJ_SET, is_map = value->kind == GJ_MAP;
    if (is_set && !value->count) return say("set()");
    append(is_set || is_map ? "{" : is_key ? "(" : "[", 1);
    for (unsigned at = 0; at < value->count; at++) {
        if (at) append(is_map && at % 2 ? ": " : ", ", 2);
        say_value(&items[at], is_key || is_set || (is_map && at % 2 == 0));
    }
    say(is_set || is_map ? "}" : !is_key ? "]" : value->count == 1 ? ",)" : ")");
}

static void say_result(const gj_value *value) {
    size_t start = line.size;
    unreadable = NULL;
    say_value(value, 0);
    if (unreadable) {
        line.size = start;
        say("<'%.200s'>", unreadable);
    }
}

/* Reading and running statements */

static char *next;
static struct variable { int has_value; gj_value value; } *variables;
static jmp_buf statement_end;
static int keeps_memory, ends_test;
static struct { gj_value given[MAX_ARGUMENTS], left[MAX_ARGUMENTS]; void *receiver; } last_call;
static int wants_changes;

static _Noreturn void end_with(const char *format, const char *subject) {
    say(format, subject);
    longjmp(statement_end, 1);
}

/* The reference is built with this in the place of the C library's `__assert_fail`. */
_Noreturn void gj_assert_fail(const char *condition, const char *file, unsigned number, const char *function) {
    release_arrays(0);
    end_with("%s", "outside");
}

static char *word(void) {
    char *start = next;
    next += strcspn(next, " \n") + 1;
    return start;
}

static long count(void) { return strtol(word(), NULL, 10); }

static int is_named(const gj_entry *entry, const char *name) {
    size_t size = strlen(entry->name);
    return !strncmp(entry->name, name, size) && name[size] == ' ';
}

/* Puts each argument in its parameter's place. Where the parameters are more, a length follows each array. */
static int place(const gj_entry *entry, const gj_value *given, int given_count, gj_value *placed, int *places) {
    int wanted = strlen(entry->depths), has_result_length = wanted > given_count && entry->depths[wanted - 1] == 'o';
    for (int most_lengths = 0; most_lengths <= 2; most_lengths++) {
        int at = 0, number = 0;
        for (; number < given_count && at < wanted; number++) {
            int depth = entry->depths[at] == 'o' ? 1 : entry->depths[at] - '0';
            const gj_value *part = &given[number];
            placed[places[number] = at++] = *part;
            for (int level = 0; level < depth && level < most_lengths && is_sequence(&given[number]); level++) {
                placed[at++] = (gj_value){GJ_INTEGER, 0, {.integer = part ? part->count : 0}};
                part = part && part->count && is_sequence(part) ? part->as.items : NULL;
            }
        }
        if (number == given_count && at + has_result_length == wanted) {
            placed[at] = gj_plain(GJ_INTEGER);
            return 1;
        }
    }
    return 0;
}

static gj_value read_value(void);

static gj_value read_call(char letter) {
    const char *name = word();
    int given_count = count() - (letter != 'C'), places[MAX_ARGUMENTS], is_known = 0, has_variable = 0;
    long numbers[MAX_ARGUMENTS];
    gj_value given[MAX_ARGUMENTS], placed[MAX_ARGUMENTS + 4];
    gj_value receiver = letter == 'C' ? gj_plain(GJ_NONE) : read_value();
    const gj_object *object = receiver.kind == GJ_OBJECT ? receiver.as.object : NULL;
    for (int at = 0; at < given_count && at < MAX_ARGUMENTS; at++) {
        numbers[at] = *next == 'V' ? strtol(next + 2, NULL, 10) : -1;
        has_variable |= *next == 'V';
        given[at] = read_value();
    }
    for (const gj_entry *entry = gj_entries; entry->name && given_count <= MAX_ARGUMENTS; entry++) {
        if (entry->letter != letter || !is_named(entry, name) || entry->owner != (object ? object->type : NULL)) continue;
        is_known = 1;
        if (!entry->stub || strlen(entry->depths) > MAX_ARGUMENTS || !place(entry, given, given_count, placed, places)) continue;
        gj_call call = {placed, object ? object->pointer : NULL, gj_plain(GJ_NONE), wants_changes || has_variable};
        int outcome = gj_guarded(entry->stub, &call);
        release_arrays(outcome == GJ_RETURNED && call.wants_changes);
        if (outcome == GJ_RAISED) end_with("raises%s", call.raised);
        if (outcome == GJ_UNFIT) continue;
        for (int at = 0; at < given_count; at++) {
            last_call.given[at] = given[at];
            last_call.left[at] = placed[places[at]];
            if (numbers[at] >= 0 && given[at].kind != GJ_OBJECT) {
                variables[numbers[at]].value = placed[places[at]];
                keeps_memory = 1;
            }
        }
        last_call.receiver = call.receiver;
        return call.result;
    }
    ends_test = 1;
    say(is_known ? "unfit " : "missing ");
    append(name, strcspn(name, " "));
    end_with("%s", "");
}

static gj_value read_value(void) {
    char letter = *word();
    if (letter == 'N') return gj_plain(GJ_NONE);
    if (letter == 'T' || letter == 'F') return (gj_value){GJ_BOOL, 0, {.integer = letter == 'T'}};
    if (letter == 'C' || letter == 'O' || letter == 'A') return read_call(letter);
    if (letter == 'D' || letter == 'I') {
        const char *digits = word();
        int is_short = next - digits < 19;
        long double real = letter == 'I' && is_short ? 0 : strtold(digits, NULL);
        if (letter == 'D' || real >= 0x1p64L || real < -0x1p63L) return (gj_value){GJ_REAL, 8, {.real = strtod(digits, NULL)}};
        if (real >= 0x1p63L) return (gj_value){GJ_NATURAL, 0, {.natural = strtoull(digits, NULL, 10)}};
        return (gj_value){GJ_INTEGER, 0, {.integer = strtoll(digits, NULL, 10)}};
    }
    long number = count();
    if (letter == 'V') {
        if (!variables[number].has_value) end_with("%s", "None"); /* the call that was to make it threw */
        return variables[number].value;
    }
    if (letter == 'S') {
        next += number + 1;
        return gj_of_text(next - number - 1, number);
    }
    int kind = letter == 'L' ? GJ_LIST : letter == 'U' ? GJ_TUPLE : letter == 'E' ? GJ_SET : GJ_MAP;
    gj_value container = gj_of_items(kind, kind == GJ_MAP ? 2 * number : number);
    for (unsigned at = 0; at < container.count; at++) container.as.items[at] = read_value();
    return container;
}

/* A container is always reported, and a string or a number only if the call changed it. */
static void say_argument(const char *label, const gj_value *given, const gj_value *left) {
    size_t start = line.size;
    if (given->kind == GJ_OBJECT) return;
    say_result(given);
    size_t middle = line.size;
    say_result(left);
    int is_same = 2 * (middle - start) == line.size - start && !memcmp(line.text + start, line.text + middle, middle - start);
    line.size = start;
    if (is_same && !is_sequence(given) && given->kind != GJ_MAP) return;
    append("\n", 1);
    append(label, strcspn(label, " \n"));
    say(" = ");
    say_result(left);
}

static void run_statement(const char *end) {
    long target = count();
    wants_changes = strncmp(end - 3, " 0\n", 3) != 0;
    last_call.receiver = NULL;
    gj_value result = read_value();
    if (target >= 0) {
        variables[target] = (struct variable){1, result};
        keeps_memory = 1;
    }
    if (target >= 0 || (result.kind == GJ_OBJECT && result.as.object->pointer == last_call.receiver)) say("None");
    else say_result(&result);
    for (long at = 0, labels = count(); at < labels; at++) say_argument(word(), &last_call.given[at], &last_call.left[at]);
}

/* A text may hold a line feed, so the end of a statement is found by its words. */
static char *end_of_statement(char *at) {
    for (int is_last = 0; !is_last;) {
        size_t size = strcspn(at, " \n");
        is_last = at[size] == '\n';
        char *digits_end, *after = at + size + 1;
        long bytes = size == 1 && *at == 'S' && !is_last ? strtol(after, &digits_end, 10) : -1;
        at = bytes >= 0 && digits_end != after ? digits_end + bytes + 2 : after;
    }
    return at;
}

static int results = 1;

/* This runs before the constructors of the program's own variables, which may print or read. */
__attribute__((constructor(101))) static void read_statements(void) {
    size_t size = 0;
    for (ssize_t more = 1; more > 0; size += more > 0 ? more : 0) {
        if (size + 65536 >= line.room) line.text = checked(realloc(line.text, line.room = 2 * size + 131072));
        more = read(0, line.text + size, line.room - size - 1);
    }
    next = line.text;
    next[size] = '\0';
    line.text = NULL;
    line.room = 0;
    variables = checked(calloc(size / 6 + 1, sizeof *variables)); /* no statement is shorter */
    results = dup(1);
    dup2(2, 1);
}

/* C++ has its own buffer for `cout`, once that is no longer in step with stdio. */
extern void gj_flush(void) __attribute__((weak));

static void flush_prints(void) {
    if (gj_flush) gj_flush();
    fflush(stdout);
}

int main(void) {
    flush_prints();
    if (gj_prints_count) dup2(results, 1);
    else setvbuf(stdout, NULL, _IOLBF, BUFSIZ); /* so that a crash loses none of it */
    allocate(0);
    while (*next && !ends_test) {
        struct chunk *chunk = newest;
        size_t used = newest->used;
        char *end = end_of_statement(next);
        line.size = keeps_memory = 0;
        if (gj_prints_count) say("\x1e");
        if (!setjmp(statement_end)) run_statement(end);
        say(gj_prints_count ? "\n\x1e" : "\n");
        if (gj_prints_count) flush_prints();
        for (ssize_t done = 0, more = 0; (size_t)done < line.size; done += more)
            if ((more = write(results, line.text + done, line.size - done)) <= 0) return 1;
        next = end;
        if (!keeps_memory) release_since(chunk, used);
    }
    dup2(2, 1); /* what a destructor prints belongs to no statement */
    for (; objects; objects = objects->older)
        if (objects->destroy) objects->destroy(objects->pointer);
    return 0;
}
