#include "arena/shared_entry.h"

#include "net/network.h"

const SharedNetwork *shared_cache_get(SharedCache *cache, const SharedEntry *entry, int member) {
  enum { MOST_GENES = sizeof(SharedNetwork) / sizeof(int16_t) };
  if (!buffer_make_room(&cache->memory, NETWORK_ALIGNMENT + 2 * sizeof(SharedNetwork) +
                                            MOST_GENES * sizeof(double)))
    return NULL;
  SharedNetwork *networks = network_align(cache->memory.bytes);
  if (cache->entries[cache->latest] == entry && cache->members[cache->latest] == member)
    return &networks[cache->latest];
  int slot = cache->latest = !cache->latest;
  if (cache->entries[slot] != entry || cache->members[slot] != member) {
    double *genes = (double *)(networks + 2);
    cloud_member(&entry->cloud, member, genes);
    shared_compile(&networks[slot], &entry->shape, genes);
    cache->entries[slot] = entry;
    cache->members[slot] = member;
  }
  return &networks[slot];
}
