/* What the runner in gj_calls.c and the code that is written for a student's program share.
 *
 * It follows the student's code, under the course's flags. So it keeps to C89 and includes nothing. */
#pragma GCC system_header

#ifdef __cplusplus
extern "C" {
#endif

enum gj_kind {
    GJ_NONE, GJ_BOOL, GJ_INTEGER, GJ_NATURAL, GJ_REAL, GJ_TEXT, GJ_LIST, GJ_TUPLE, GJ_SET,
    GJ_MAP,        /* its items are keys and values in turn */
    GJ_RECORD,     /* its items are its name, and then each field's name and value */
    GJ_OBJECT, GJ_UNREADABLE
};

typedef struct gj_value {
    unsigned char kind;
    unsigned count; /* of items, or of a text's bytes */
    union {
        long long integer;
        unsigned long long natural;
        double real;
        const char *text;
        struct gj_value *items;
        struct gj_object *object;
    } as;
} gj_value;

/* An instance of one of the student's classes. */
typedef struct gj_object {
    void *pointer;
    const void *type;
    void (*destroy)(void *); /* null if the program owns it */
    void (*throw_pointer)(void *); /* a `catch` then finds its base classes */
    gj_value (*fields)(void *);
    struct gj_object *older;
} gj_object;

typedef struct gj_call {
    gj_value *arguments; /* one for each parameter */
    void *receiver;
    gj_value result;
    int wants_changes; /* the stub puts what the call left in each argument back in `arguments` */
    char raised[400];  /* the listed exceptions that the one thrown is, each after a space */
} gj_call;

enum gj_outcome { GJ_UNFIT, GJ_RETURNED, GJ_RAISED };

typedef struct gj_entry {
    const char *name;   /* as the tests spell it */
    const void *owner;  /* the type of a method's object */
    char letter;        /* as in a statement: 'C', 'O' or 'A' */
    /* A character for each parameter: its depth as a C array, or 'o' where the result's length goes. */
    const char *depths;
    int (*stub)(gj_call *);
} gj_entry;

/* A number's type. Its class is 'b'ool, 'c'har, 'f'loating, 'i'nteger or 'u'nsigned. */
typedef struct gj_type {
    unsigned size;
    char kind;
} gj_type;

gj_type gj_type_of(unsigned size, char kind);
#define GJ_TYPE(T, is_char) \
    gj_type_of(sizeof(T), is_char ? 'c' : (T)2 == (T)1 ? 'b' : (T)0.5 > 0 ? 'f' : (T)-1 < 0 ? 'i' : 'u')

/* Written for each program. The entries end with one that has no name. */
extern const gj_entry gj_entries[];
extern const int gj_prints_count;
int gj_guarded(int (*stub)(gj_call *), gj_call *call);

/* These return 0 if the type cannot hold the value. `row_length` is 0 for an array of pointers to rows. */
int gj_to_number(const gj_value *value, gj_type type, void *number);
int gj_to_array(gj_value *value, gj_type type, int depth, unsigned row_length, void **array);

gj_value gj_plain(int kind);
gj_value gj_of_number(gj_type type, const void *number);
gj_value gj_of_text(const char *text, unsigned size);
gj_value gj_of_name(int kind, const char *name);
gj_value gj_of_items(int kind, unsigned count);
gj_value gj_of_object(gj_object object);
/* A `length` of -1 is unknown, as for a string. */
gj_value gj_of_array(gj_type type, int depth, const void *array, long length);

#ifdef __cplusplus
}
#endif
