#include "os/pool.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>

#include "os/c_locale.h"

/* Some C libraries default to less stack than Lua's own recursion limit assumes. */
enum { STACK_BYTES = 8 << 20 };

typedef struct {
  Pool *pool;
  pthread_t thread;
  bool pending; /* has a task that it has not yet begun */
} Worker;

struct Pool {
  pthread_mutex_t lock; /* guards every change to the fields below */
  pthread_cond_t wake, finished;
  PoolTask *task;
  void *context;
  int started, busy;
  bool closing;
  pid_t process; /* that has the threads */
  Worker workers[POOL_MAX_WORKERS];
};

static void *worker_main(void *argument) {
  Worker *self = argument;
  Pool *pool = self->pool;
  locale_t previous = c_locale_enter();
  pthread_mutex_lock(&pool->lock);
  while (!pool->closing) {
    if (!self->pending) {
      pthread_cond_wait(&pool->wake, &pool->lock);
      continue;
    }
    self->pending = false;
    pthread_mutex_unlock(&pool->lock);
    pool->task(pool->context, (int)(self - pool->workers));
    pthread_mutex_lock(&pool->lock);
    if (--pool->busy == 0) pthread_cond_signal(&pool->finished);
  }
  pthread_mutex_unlock(&pool->lock);
  c_locale_leave(previous);
  return NULL;
}

static bool start_worker(Pool *pool) {
  pthread_attr_t attributes;
  if (pthread_attr_init(&attributes) != 0) return false;
  pthread_attr_setstacksize(&attributes, STACK_BYTES);

  sigset_t all, previous;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &previous);
  Worker *worker = &pool->workers[pool->started];
  worker->pool = pool;
  bool started = pthread_create(&worker->thread, &attributes, worker_main, worker) == 0;
  pthread_sigmask(SIG_SETMASK, &previous, NULL);

  pthread_attr_destroy(&attributes);
  pool->started += started;
  return started;
}

static void reset(Pool *pool) {
  *pool = (Pool){.lock = PTHREAD_MUTEX_INITIALIZER,
                 .wake = PTHREAD_COND_INITIALIZER,
                 .finished = PTHREAD_COND_INITIALIZER,
                 .started = 1,
                 .process = getpid()};
}

/* A fork has a copy of the pool, but none of its threads. */
static void notice_fork(Pool *pool) {
  if (pool->process != getpid()) reset(pool);
}

Pool *pool_create(void) {
  Pool *pool = malloc(sizeof *pool);
  if (pool) reset(pool);
  return pool;
}

void pool_destroy(Pool *pool) {
  if (!pool) return;
  notice_fork(pool);
  pthread_mutex_lock(&pool->lock);
  pool->closing = true;
  pthread_cond_broadcast(&pool->wake);
  pthread_mutex_unlock(&pool->lock);
  for (int i = 1; i < pool->started; i++) pthread_join(pool->workers[i].thread, NULL);
  pthread_cond_destroy(&pool->finished);
  pthread_cond_destroy(&pool->wake);
  pthread_mutex_destroy(&pool->lock);
  free(pool);
}

void pool_run(Pool *pool, int workers, PoolTask *task, void *context) {
  if (workers <= 1) {
    task(context, 0);
    return;
  }
  notice_fork(pool);
  pthread_mutex_lock(&pool->lock);
  pool->task = task;
  pool->context = context;
  for (int i = 1; i < workers && i < POOL_MAX_WORKERS; i++) {
    if (i == pool->started && !start_worker(pool)) break;
    pool->workers[i].pending = true;
    pool->busy++;
  }
  pthread_mutex_unlock(&pool->lock);
  pthread_cond_broadcast(&pool->wake);

  task(context, 0);

  pthread_mutex_lock(&pool->lock);
  while (pool->busy > 0) pthread_cond_wait(&pool->finished, &pool->lock);
  pthread_mutex_unlock(&pool->lock);
}

void pool_yield(void) { sched_yield(); }
