/* A pool of threads that all run one task and then wait for the next.
 *
 * Worker 0 is the calling thread, and every other worker number keeps its thread for the life of
 * the pool, so per-worker resources need no lock. Pool threads block all signals. One thread at a
 * time may use a pool.
 */
#pragma once

enum { POOL_MAX_WORKERS = 1024 };

typedef struct Pool Pool;
typedef void PoolTask(void *context, int worker);

/* Returns NULL if memory runs out. No thread starts until one is needed. The caller owns the pool;
 * pool_destroy joins its threads, and accepts NULL. */
Pool *pool_create(void);
void pool_destroy(Pool *pool);

/* Calls `task` once on each of up to `workers` workers, and returns when all have finished. Fewer
 * workers take part if the system refuses to start a thread, so tasks should take their work from a
 * shared queue. */
void pool_run(Pool *pool, int workers, PoolTask *task, void *context);

/* For a worker that waits a moment for another. */
void pool_yield(void);
