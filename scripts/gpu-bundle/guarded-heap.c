/*
 * Preloaded, this makes a process crash at once where CUDA or our scratch memory is used after free or beyond its end.
 * Each of their allocations ends at a guard page, and is never reused. It needs Linux 6.13 and glibc 2.35.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <link.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#define GUARD_INSTALL 102
#define PAGE 4096UL
#define ALIGNMENT 16UL
#define ARENA_BYTES (1UL << 37)
#define MAX_GUARDED_BYTES (1UL << 20)

void *__libc_malloc(size_t), *__libc_calloc(size_t, size_t), *__libc_realloc(void *, size_t), __libc_free(void *);

static char *arena;
static size_t used;
static uint32_t *bytes_by_page;

static size_t round_up(size_t bytes, size_t unit) {
  return (bytes + unit - 1) & -unit;
}

static void *reserve(size_t bytes) {
  return mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
}

static void forbid(void *page, size_t bytes) {
  if (madvise(page, bytes, GUARD_INSTALL) != 0) abort();
}

__attribute__((constructor)) static void start(void) {
  bytes_by_page = reserve(ARENA_BYTES / PAGE * sizeof *bytes_by_page);
  arena = reserve(ARENA_BYTES);
}

static int is_guarded(void *memory) {
  return arena && (uintptr_t)memory - (uintptr_t)arena < ARENA_BYTES;
}

static uint32_t *size_of(void *memory) {
  return &bytes_by_page[((char *)memory - arena) / PAGE];
}

static int wants_guard(void *caller, size_t bytes) {
  struct dl_find_object found;
  if (!arena || bytes > MAX_GUARDED_BYTES || _dl_find_object(caller, &found) != 0) return 0;
  return strstr(found.dlfo_link_map->l_name, "libcuda") || strstr(found.dlfo_link_map->l_name, "/jna");
}

/* The pages are new, so the memory is zeroed. */
static void *allocate_guarded(size_t bytes) {
  size_t aligned = round_up(bytes ? bytes : 1, ALIGNMENT);
  size_t span = round_up(aligned, PAGE) + PAGE;
  size_t end = __atomic_add_fetch(&used, span, __ATOMIC_RELAXED);
  if (end > ARENA_BYTES) abort();
  char *guard = arena + end - PAGE;
  forbid(guard, PAGE);
  *size_of(guard - aligned) = aligned;
  return guard - aligned;
}

void *malloc(size_t bytes) {
  return wants_guard(__builtin_return_address(0), bytes) ? allocate_guarded(bytes) : __libc_malloc(bytes);
}

void *calloc(size_t count, size_t each) {
  size_t bytes;
  return !__builtin_mul_overflow(count, each, &bytes) && wants_guard(__builtin_return_address(0), bytes)
      ? allocate_guarded(bytes)
      : __libc_calloc(count, each);
}

void free(void *memory) {
  if (!is_guarded(memory)) {
    __libc_free(memory);
    return;
  }
  /* A second free crashes here. */
  *(volatile char *)memory;
  forbid((void *)((uintptr_t)memory & -PAGE), round_up(*size_of(memory), PAGE));
}

void *realloc(void *memory, size_t bytes) {
  if (!is_guarded(memory)) return __libc_realloc(memory, bytes);
  void *moved = bytes <= MAX_GUARDED_BYTES ? allocate_guarded(bytes) : __libc_malloc(bytes);
  if (moved) {
    memcpy(moved, memory, bytes < *size_of(memory) ? bytes : *size_of(memory));
    free(memory);
  }
  return moved;
}
