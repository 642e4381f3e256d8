/* A growable array of bytes. A zeroed Buffer is empty, and its owner frees it with buffer_release.
 * Growing may move the bytes. A Buffer has no lock.
 *
 * A function that returns false or NULL has run out of memory. It leaves the contents as they were,
 * except that buffer_recycle has emptied the buffer. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
  void *bytes;
  size_t length, capacity;
} Buffer;

/* Makes room for `extra` more bytes and returns where they would go; the length is unchanged. */
void *buffer_reserve(Buffer *buffer, size_t extra);

bool buffer_append(Buffer *buffer, const void *bytes, size_t length);

/* Makes room for `length` bytes in all, so that a later buffer_assign of that many cannot fail. */
bool buffer_make_room(Buffer *buffer, size_t length);

/* Replaces the contents with a copy of another buffer's. */
bool buffer_assign(Buffer *buffer, const Buffer *source);

/* Empties the buffer and makes room for `capacity` bytes, to be used as scratch space. */
void *buffer_recycle(Buffer *buffer, size_t capacity);

void buffer_release(Buffer *buffer);
