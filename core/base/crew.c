#include "base/crew.h"

typedef struct {
  const Crew *crew;
  Work work;
  CrewTask *task;
  void *context;
  atomic_bool failed;
  Error *error; /* written by the thread that first sets `failed` */
} Job;

static void work(void *context, int worker) {
  Job *job = context;
  Error error;
  while (!atomic_load(&job->failed) && !atomic_load(job->crew->cancelled)) {
    Claim claim = work_claim(&job->work, 1);
    if (claim.first >= claim.end) return;
    if (!job->task(job->context, (int)claim.first, worker, &error) &&
        !atomic_exchange(&job->failed, true))
      *job->error = error;
  }
}

bool crew_run(const Crew *crew, int count, CrewTask *task, void *context, Error *error) {
  Job job = {.crew = crew,
             .work = {.count = count, .dealer = crew->dealer},
             .task = task,
             .context = context,
             .error = error};
  pool_run(crew->pool, crew->threads < count ? crew->threads : count, work, &job);
  if (atomic_load(crew->cancelled)) return error_interrupted(error);
  return !atomic_load(&job.failed);
}

bool crew_copy_game(const Crew *crew, int worker, CrewGame *own, const Game *start, Error *error) {
  if (own->game && own->game->type != start->type) crew_game_release(own);
  if (!own->game) {
    own->game = buffer_recycle(&own->memory, start->type->bytes);
    if (!own->game) return error_no_memory(error);
    start->type->init(own->game);
  }
  if (!start->type->assign(own->game, start)) return error_no_memory(error);
  return !crew->take_game || crew->take_game(crew->host, worker, own->game, error);
}

void crew_game_release(CrewGame *own) {
  if (own->game) own->game->type->release(own->game);
  buffer_release(&own->memory);
  own->game = NULL;
}
