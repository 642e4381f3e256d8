#include "base/buffer.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

void *buffer_reserve(Buffer *buffer, size_t extra) {
  if (!buffer->bytes || extra > buffer->capacity - buffer->length) {
    if (extra > SIZE_MAX / 4 - buffer->length) return NULL;
    size_t needed = buffer->length + extra, capacity = needed + needed / 2 + 256;
    void *bytes = realloc(buffer->bytes, capacity);
    if (!bytes) return NULL;
    buffer->bytes = bytes;
    buffer->capacity = capacity;
  }
  return (char *)buffer->bytes + buffer->length;
}

bool buffer_append(Buffer *buffer, const void *bytes, size_t length) {
  if (length == 0) return true;
  void *end = buffer_reserve(buffer, length);
  if (!end) return false;
  memcpy(end, bytes, length);
  buffer->length += length;
  return true;
}

bool buffer_make_room(Buffer *buffer, size_t length) {
  return length <= buffer->capacity || buffer_reserve(buffer, length - buffer->length);
}

bool buffer_assign(Buffer *buffer, const Buffer *source) {
  if (!buffer_make_room(buffer, source->length)) return false;
  buffer->length = 0;
  return buffer_append(buffer, source->bytes, source->length);
}

void *buffer_recycle(Buffer *buffer, size_t capacity) {
  buffer->length = 0;
  return buffer_reserve(buffer, capacity);
}

void buffer_release(Buffer *buffer) {
  free(buffer->bytes);
  *buffer = (Buffer){0};
}
