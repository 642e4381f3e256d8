/* Handing out the numbered pieces of a job to whoever is free. */
#pragma once

#include <stdatomic.h>

/* The pieces from `first` to just before `end`. It is empty once all have been handed out. */
typedef struct {
  long first, end;
} Claim;

/* Shares a job with other processes. Any thread may call `deal`, which gives up to `wanted` of the
 * `count` pieces. */
typedef struct Dealer Dealer;
struct Dealer {
  Claim (*deal)(Dealer *self, long count, long wanted);
};

/* What the threads of one job take their work from. */
typedef struct {
  long count;
  Dealer *dealer;   /* NULL if this process does it all */
  atomic_long next; /* and then the first piece that no thread has claimed */
} Work;

static inline Claim work_claim(Work *work, long wanted) {
  if (work->dealer) return work->dealer->deal(work->dealer, work->count, wanted);
  long first = atomic_fetch_add(&work->next, wanted);
  return (Claim){first, first + wanted < work->count ? first + wanted : work->count};
}
