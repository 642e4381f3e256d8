#include "arena/arena.h"

#include <stdlib.h>
#include <string.h>

#include "net/go_duel.h"
#include "net/player.h"
#include "net/shared_player.h"
#include "os/pool.h"

typedef struct {
  Buffer log, position;
  SharedCache shared;
  char apart[64]; /* keeps each worker's buffers on its own cache lines */
} Desk;

struct Arena {
  Pool *pool;
  Buffer networks, rows;
  Desk desks[POOL_MAX_WORKERS];
};

/* A batch in progress. */
typedef struct {
  Arena *arena;
  const Batch *batch;
  Network *networks[2]; /* by entrant */
  atomic_long next;     /* the first piece of work that nobody has claimed */
  atomic_bool failed;
  Error *error; /* written by whoever first sets `failed` */
} Session;

Arena *arena_create(void) {
  Arena *arena = calloc(1, sizeof *arena);
  if (arena) arena->pool = pool_create();
  if (arena && arena->pool) return arena;
  free(arena);
  return NULL;
}

void arena_destroy(Arena *arena) {
  if (!arena) return;
  pool_destroy(arena->pool);
  for (int i = 0; i < POOL_MAX_WORKERS; i++) {
    buffer_release(&arena->desks[i].log);
    buffer_release(&arena->desks[i].position);
    buffer_release(&arena->desks[i].shared.memory);
  }
  buffer_release(&arena->networks);
  buffer_release(&arena->rows);
  free(arena);
}

static bool fits(const Entrant *entrant, const Batch *batch, Error *error) {
  for (int s = 0; s < batch->start_count; s++) {
    if (entrant->population && !net_fits(&entrant->population->shape, batch->starts[s], error))
      return false;
    if (entrant->shared && !go_position_of(batch->starts[s]))
      return error_set(error, "%s plays only go", entrant->name);
  }
  return true;
}

/* Which fixture is played at this turn. When all meet all, row by row, every white network would
 * pass through the cache once for each black one; a narrow strip of columns at a time stays in it.
 */
static Fixture *fixture_in_turn(const Batch *batch, long turn) {
  enum { STRIP = 8 };
  long rows = batch->entrant_count[BLACK], columns = batch->entrant_count[WHITE];
  if (rows * columns != batch->fixture_count) return &batch->fixtures[turn];
  long first = turn / (rows * STRIP) * STRIP, within = turn - first * rows;
  long width = columns - first < STRIP ? columns - first : STRIP;
  return &batch->fixtures[within / width * columns + first + within % width];
}

/* Turns are dealt to the shares like cards, a few at a time. Each round begins at a random share,
 * or one might get all of an entrant's games, and those may all be long. */
static void deal_fixtures(const Batch *batch) {
  long hand = batch->fixture_count / batch->shares >= 64 ? 8 : 1, round = hand * batch->shares;
  for (long first = 0; first < batch->fixture_count; first += round) {
    uint64_t seat = (rng_scramble((uint64_t)first) % batch->shares + batch->share) % batch->shares;
    long turn = first + hand * (long)seat;
    for (long end = turn + hand; turn < end && turn < batch->fixture_count; turn++)
      fixture_in_turn(batch, turn)->ours = true;
  }
}

/* Checks the entrants against the game, and tells each network that plays where its rows will go.
 */
static bool lay_out_networks(Session *session) {
  const Batch *batch = session->batch;
  size_t count = (size_t)batch->entrant_count[BLACK] + batch->entrant_count[WHITE], bytes = 0;
  Network *networks = buffer_recycle(&session->arena->networks, count * sizeof *networks);
  if (!networks) return error_set(session->error, ERROR_NO_MEMORY);
  for (Colour colour = BLACK; colour <= WHITE; colour++) {
    session->networks[colour] = networks;
    for (int i = 0; i < batch->entrant_count[colour]; i++, networks++) {
      const Entrant *entrant = &batch->entrants[colour][i];
      if (entrant->member == 0 && !fits(entrant, batch, session->error)) return false;
      networks->input_rows = NULL;
      if (entrant->population)
        bytes += network_bytes(entrant->population, entrant->member, batch->kernel->block);
    }
  }
  char *rows = buffer_recycle(&session->arena->rows, bytes + NETWORK_ALIGNMENT);
  if (!rows) return error_set(session->error, ERROR_NO_MEMORY);

  rows = network_align(rows);
  for (int i = 0; i < batch->fixture_count; i++) {
    for (Colour colour = BLACK; colour <= WHITE && batch->fixtures[i].ours; colour++) {
      int index = batch->fixtures[i].entrant[colour];
      const Entrant *entrant = &batch->entrants[colour][index];
      if (!entrant->population || session->networks[colour][index].input_rows) continue;
      session->networks[colour][index].input_rows = (int16_t *)rows;
      rows += network_bytes(entrant->population, entrant->member, batch->kernel->block);
    }
  }
  return true;
}

static void compile_networks(void *context, int worker) {
  (void)worker;
  Session *session = context;
  const Batch *batch = session->batch;
  long blacks = batch->entrant_count[BLACK], all = blacks + batch->entrant_count[WHITE];
  for (long i = atomic_fetch_add(&session->next, 1); i < all;
       i = atomic_fetch_add(&session->next, 1)) {
    const Entrant *entrant =
        i < blacks ? &batch->entrants[BLACK][i] : &batch->entrants[WHITE][i - blacks];
    Network *network = &session->networks[BLACK][i];
    if (network->input_rows)
      network_compile(network, network->input_rows, entrant->population, entrant->member,
                      batch->kernel->block);
  }
}

static const Entrant *entrant_of(const Session *session, const Fixture *fixture, Colour colour) {
  return &session->batch->entrants[colour][fixture->entrant[colour]];
}

static NetStyle style_of(const Session *session, const Fixture *fixture, Colour colour) {
  return (NetStyle){.network = &session->networks[colour][fixture->entrant[colour]],
                    .kernel = session->batch->kernel,
                    .spare_eyes = entrant_of(session, fixture, colour)->spare_eyes};
}

static bool play_duel(const Session *session, Fixture *fixture, const GoPosition *start,
                      Buffer *log, Error *error) {
  Move *moves = buffer_reserve(log, (size_t)start->rules.max_moves * sizeof *moves);
  if (!moves) return error_set(error, ERROR_NO_MEMORY);
  const NetStyle styles[2] = {style_of(session, fixture, BLACK), style_of(session, fixture, WHITE)};
  Outcome *outcome = &fixture->outcome;
  outcome->moves = net_go_duel(start, styles, moves, outcome->points);
  outcome->winner = (uint8_t)leader_of(outcome->points);
  log->length += (size_t)outcome->moves * sizeof *moves;
  return true;
}

static bool seat_and_play(const Session *session, Fixture *fixture, Game *game, Desk *desk,
                          Error *error) {
  const Batch *batch = session->batch;
  Rng rng = rng_branch(batch->rng, (uint64_t)(batch->first_number + (fixture - batch->fixtures)));
  if (batch->take_game && !batch->take_game(batch->host, fixture->keeper, game, error))
    return false;
  const SharedNetwork *compiled[2] = {NULL, NULL};
  for (Colour colour = BLACK; colour <= WHITE; colour++) {
    const Entrant *entrant = entrant_of(session, fixture, colour);
    if (!entrant->shared) continue;
    compiled[colour] = shared_cache_get(&desk->shared, entrant->shared, entrant->member);
    if (!compiled[colour]) return error_set(error, ERROR_NO_MEMORY);
  }
  NetPlayer networks[2];
  SharedPlayer shared[2];
  Table table = {.timed = batch->timed, .cancelled = batch->cancelled};
  bool seated = true;
  for (Colour colour = BLACK; colour <= WHITE && seated; colour++) {
    const Entrant *entrant = entrant_of(session, fixture, colour);
    table.names[colour] = entrant->name;
    if (entrant->population) {
      net_player_init(&networks[colour], style_of(session, fixture, colour), game);
      table.players[colour] = &networks[colour].player;
      continue;
    }
    if (entrant->shared) {
      shared_player_init(
          &shared[colour],
          (SharedStyle){compiled[colour], batch->kernel, entrant->shared->temperature},
          rng_branch(rng, colour));
      table.players[colour] = &shared[colour].player;
      continue;
    }
    table.players[colour] = batch->seat_guest(batch->host, fixture->keeper, entrant->guest, colour,
                                              game, rng_branch(rng, colour), error);
    seated = table.players[colour] != NULL;
    if (!seated) referee_forfeit(&table, game, colour, &fixture->outcome, error);
  }
  bool finished = !seated || referee_play(&table, game, &desk->log, &fixture->outcome, error);
  for (Colour colour = BLACK; colour <= WHITE; colour++)
    if (table.players[colour] && table.players[colour]->leave)
      table.players[colour]->leave(table.players[colour]);
  return finished;
}

static bool play_refereed(const Session *session, Fixture *fixture, const Game *start, Desk *desk,
                          Error *error) {
  Game *game = buffer_recycle(&desk->position, start->type->bytes);
  if (!game) return error_set(error, ERROR_NO_MEMORY);
  start->type->init(game);
  bool finished = start->type->assign(game, start)
                      ? seat_and_play(session, fixture, game, desk, error)
                      : error_set(error, ERROR_NO_MEMORY);
  start->type->release(game);
  if (!finished || fixture->outcome.ending != ENDED_BY_FORFEIT) return finished;
  if (session->batch->strict || error_is_shortage(error)) return false;

  /* The terminator, doubled if need be, keeps the next game's moves aligned. */
  size_t length = strlen(error->message);
  return (buffer_append(&desk->log, error->message, length) &&
          buffer_append(&desk->log, "\0", sizeof(Move) - length % sizeof(Move))) ||
         error_set(error, ERROR_NO_MEMORY);
}

static bool play_fixture(const Session *session, Fixture *fixture, int worker, Error *error) {
  if (atomic_load(session->batch->cancelled)) return error_set(error, ERROR_INTERRUPTED);
  Desk *desk = &session->arena->desks[worker];
  fixture->keeper = worker;
  fixture->log_at = desk->log.length;
  fixture->outcome = (Outcome){.ending = ENDED_BY_RULES};

  const Game *start = session->batch->starts[fixture->start];
  const GoPosition *go = go_position_of(start);
  bool duel = go && net_go_duel_allows(&go->rules) && !session->batch->timed &&
              entrant_of(session, fixture, BLACK)->population &&
              entrant_of(session, fixture, WHITE)->population;
  return duel ? play_duel(session, fixture, go, &desk->log, error)
              : play_refereed(session, fixture, start, desk, error);
}

static void play_fixtures(void *context, int worker) {
  Session *session = context;
  const Batch *batch = session->batch;
  /* Claims are large enough to keep threads off each other's cache lines, and small enough that
   * all finish together. */
  long claim = 1 + batch->fixture_count / batch->threads / 512;
  /* A cloud's members meet a few times running, and should be compiled just once for that. */
  if (batch->entrants[BLACK][0].shared && batch->entrants[BLACK][0].shared->cloud.pairs > 0)
    claim = (claim + 3) / 4 * 4;
  Error error;
  for (long i = 0, end = 0; !atomic_load(&session->failed); i++) {
    if (i == end) {
      i = atomic_fetch_add(&session->next, claim);
      end = i + claim;
    }
    if (i >= batch->fixture_count) return;
    Fixture *fixture = fixture_in_turn(batch, i);
    if (fixture->ours && !play_fixture(session, fixture, worker, &error) &&
        !atomic_exchange(&session->failed, true))
      *session->error = error;
  }
}

bool arena_play(Arena *arena, const Batch *batch, Error *error) {
  Session session = {.arena = arena, .batch = batch, .error = error};
  for (int i = 0; i < POOL_MAX_WORKERS; i++) {
    arena->desks[i].log.length = 0;
    shared_cache_forget(&arena->desks[i].shared);
  }
  deal_fixtures(batch);
  if (!lay_out_networks(&session)) return false;

  int threads = batch->threads < batch->fixture_count ? batch->threads : batch->fixture_count;
  pool_run(arena->pool, threads, compile_networks, &session);
  atomic_store(&session.next, 0);
  pool_run(arena->pool, threads, play_fixtures, &session);
  if (atomic_load(batch->cancelled)) return error_set(error, ERROR_INTERRUPTED);
  return !atomic_load(&session.failed);
}

size_t arena_log_bytes(const Arena *arena) {
  size_t bytes = 0;
  for (int i = 0; i < POOL_MAX_WORKERS; i++) bytes += arena->desks[i].log.length;
  return bytes;
}

void arena_take_log(Arena *arena, const Batch *batch, void *log) {
  size_t offsets[POOL_MAX_WORKERS], offset = 0;
  for (int i = 0; i < POOL_MAX_WORKERS; i++) {
    const Buffer *part = &arena->desks[i].log;
    if (part->length > 0) memcpy((char *)log + offset, part->bytes, part->length);
    offsets[i] = offset;
    offset += part->length;
  }
  for (int i = 0; i < batch->fixture_count; i++) {
    batch->fixtures[i].log_at += offsets[batch->fixtures[i].keeper];
    batch->fixtures[i].keeper = 0;
  }
}
