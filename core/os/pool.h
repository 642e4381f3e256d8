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

/* NULL if memory is short. No thread starts until one is needed. */
Pool *pool_create(void);
void pool_destroy(Pool *pool);

/* Calls `task` once on each of up to `workers` workers, and returns when all have finished. Fewer
 * take part if the system refuses a thread, so tasks should draw their work from a common supply.
 */
void pool_run(Pool *pool, int workers, PoolTask *task, void *context);
