// Counts a process's allocations, Godot's and the library's alike. `cargo perf` preloads it, and the
// script reads the count as the environment variable ALLOCATIONS. It needs glibc.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

void *__libc_malloc(size_t size);
void *__libc_calloc(size_t items, size_t size);
void *__libc_realloc(void *old, size_t size);

static atomic_long count;

void *malloc(size_t size) { count++; return __libc_malloc(size); }
void *calloc(size_t items, size_t size) { count++; return __libc_calloc(items, size); }
void *realloc(void *old, size_t size) { count++; return __libc_realloc(old, size); }

char *getenv(const char *name) {
    static char text[24];
    if (strcmp(name, "ALLOCATIONS") != 0) {
        return ((char *(*)(const char *))dlsym(RTLD_NEXT, "getenv"))(name);
    }
    snprintf(text, sizeof text, "%ld", count);
    return text;
}
