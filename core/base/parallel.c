#include "base/parallel.h"

/* What the threads of one loop share. */
typedef struct {
  Executor *executor;
  long count, grain;
  Task *task;
  void *context;
  Error *error; /* written by the thread that first sets `failed` */
  atomic_bool failed;
  atomic_long next; /* the first piece that no thread has claimed, unless there is a dealer */
} Loop;

static Claim claim_pieces(Loop *loop) {
  Dealer *dealer = loop->executor->dealer;
  if (dealer) return dealer->deal(dealer, loop->count, loop->grain);
  long first = atomic_fetch_add(&loop->next, loop->grain), end = first + loop->grain;
  return (Claim){first, end < loop->count ? end : loop->count};
}

static void work(void *context, int number) {
  Loop *loop = context;
  Worker *worker = (Worker *)loop->executor->workers.bytes + number;
  Claim claim = {0};
  Error error;
  for (; !atomic_load(&loop->failed) && !atomic_load(loop->executor->cancelled); claim.first++) {
    if (claim.first >= claim.end) claim = claim_pieces(loop);
    if (claim.first >= claim.end) return;
    if (!loop->task(loop->context, claim.first, worker, &error) &&
        !atomic_exchange(&loop->failed, true))
      *loop->error = error;
  }
}

static int worker_count(const Executor *executor) {
  return (int)(executor->workers.length / sizeof(Worker));
}

bool parallel_for(Executor *executor, long count, long grain, Task *task, void *context,
                  Error *error) {
  int threads = executor->threads < count ? executor->threads : (int)count;
  if (threads > 1 && !executor->pool) executor->pool = pool_create();
  if (threads > 1 && !executor->pool) return error_no_memory(error);
  for (int number = worker_count(executor); number == 0 || number < threads; number++)
    if (!buffer_append(&executor->workers, &(Worker){executor, .number = number}, sizeof(Worker)))
      return error_no_memory(error);

  Loop loop = {executor, count, grain, task, context, .error = error};
  executor->busy = true;
  pool_run(executor->pool, threads, work, &loop);
  executor->busy = false;
  if (atomic_load(executor->cancelled)) return error_interrupted(error);
  return !atomic_load(&loop.failed);
}

Game *worker_copy_game(Worker *worker, const Game *start, Error *error) {
  const Executor *executor = worker->executor;
  if (!worker->game || worker->game->type != start->type ||
      !start->type->assign(worker->game, start)) {
    game_free(worker->game);
    worker->game = game_copy(start);
  }
  if (!worker->game) error_no_memory(error);
  if (!worker->game || !executor->take_game) return worker->game;
  bool taken = executor->take_game(executor->host, worker->number, worker->game, error);
  return taken ? worker->game : NULL;
}

void executor_release(Executor *executor) {
  pool_destroy(executor->pool);
  for (int i = 0; i < worker_count(executor); i++) {
    Worker *worker = (Worker *)executor->workers.bytes + i;
    game_free(worker->game);
    buffer_release(&worker->scratch[0]);
    buffer_release(&worker->scratch[1]);
  }
  buffer_release(&executor->workers);
  executor->pool = NULL;
}
