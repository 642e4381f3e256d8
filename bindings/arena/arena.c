/* arena:play(description): reads a batch of games from Lua, and plays it. */
#include "bindings/arena/games.h"
#include "bindings/arena/job.h"
#include "bindings/base/parts.h"
#include "bindings/models/evaluator.h"

enum { MAX_ENTRANTS = 10000000, MAX_GAMES = 1000000000 };

/* Reads the entry on top of the stack and pops it, and returns how many entrants it stands for: all
 * the members of a family, or one agent. */
static int read_entry(lua_State *L, int agents, Entrant *entrant) {
  int entry = lua_gettop(L);
  luaL_checktype(L, entry, LUA_TTABLE);
  push_field(L, entry, "name");
  *entrant = (Entrant){.name = check_text(L, lua_gettop(L))};
  if (push_field(L, entry, "players") == LUA_TTABLE) {
    push_field(L, -1, "family");
    entrant->family = check_family(L, lua_gettop(L));
  } else {
    entrant->agent = field_int(L, entry, "agent", 1, agents);
  }
  lua_settop(L, entry - 1);
  return entrant->family ? entrant->family->count : 1;
}

static void read_entrants(lua_State *L, Colour colour, int agents, Batch *batch) {
  int entries = push_list(L, colour_name(colour), 1, MAX_ENTRANTS), list = lua_gettop(L), count = 0;
  Entrant entrant;
  for (int i = 0; i < entries; i++) {
    lua_rawgeti(L, list, i + 1);
    count += read_entry(L, agents, &entrant);
    luaL_argcheck(L, count <= MAX_ENTRANTS, DESCRIPTION, "too many entrants");
  }

  Entrant *entrants = push_scratch(L, (size_t)count, sizeof *entrants);
  batch->entrants[colour] = entrants;
  batch->entrant_count[colour] = count;
  for (int i = 0; i < entries; i++) {
    lua_rawgeti(L, list, i + 1);
    for (int members = read_entry(L, agents, &entrant); entrant.member < members; entrant.member++)
      *entrants++ = entrant;
  }
}

/* Pushes the blank Games. Without a list of pairs, every black entrant meets every white one. */
static void read_pairings(lua_State *L, Batch *batch) {
  int blacks = batch->entrant_count[BLACK], whites = batch->entrant_count[WHITE];
  bool listed = push_field(L, DESCRIPTION, "pairs") != LUA_TNIL;
  int list = lua_gettop(L);
  luaL_argcheck(L, listed || (int64_t)blacks * whites <= MAX_GAMES, DESCRIPTION, "too many games");
  batch->pairing_count = listed ? check_list(L, list, 0, MAX_GAMES) : blacks * whites;
  batch->pairings = push_blank_games(L, batch->entrant_count, batch->pairing_count)->pairings;
  for (int i = 0, row = 0, column = 0; i < batch->pairing_count; i++) {
    Pairing *pairing = &batch->pairings[i];
    *pairing = (Pairing){.entrant = {row, column}};
    if (++column == whites) {
      row++;
      column = 0;
    }
    if (!listed) continue;
    lua_rawgeti(L, list, i + 1);
    int pair = lua_gettop(L), length = check_list(L, pair, 2, 3);
    pairing->entrant[BLACK] = item_int(L, pair, 1, 1, blacks) - 1;
    pairing->entrant[WHITE] = item_int(L, pair, 2, 1, whites) - 1;
    pairing->start = length == 3 ? item_int(L, pair, 3, 1, batch->start_count) - 1 : 0;
    lua_pop(L, 1);
  }
}

static int play(lua_State *L) {
  Job *job = begin_job(L);
  Batch batch = {.starts = job->starts,
                 .start_count = job->start_count,
                 .rng = job->rng,
                 .first_number = field_int(L, DESCRIPTION, "first", 1, MAX_GAMES) - 1,
                 .timed = field_flag(L, DESCRIPTION, "timed"),
                 .epsilon = field_number(L, DESCRIPTION, "epsilon", 0, 1),
                 .strict = field_flag(L, DESCRIPTION, "strict"),
                 .executor = &job->executor,
                 .start_agent = workers_start_agent};
  if (field_flag(L, DESCRIPTION, "together")) batch.play_elsewhere = workers_play_together;
  read_entrants(L, BLACK, job->agent_count, &batch);
  read_entrants(L, WHITE, job->agent_count, &batch);
  read_pairings(L, &batch);
  int games = lua_gettop(L);

  Error error;
  bool played = arena_play(&job->arena, &batch, &error);
  workers_end_batch(&job->workers);
  lua_pushvalue(L, STARTS);
  arena_take_log(&job->arena, &batch, push_scratch(L, arena_log_bytes(&job->arena), 1));
  finish_games(L, games);
  if (played) return 1;
  /* The games up to the first unfinished one are still results. */
  Games *kept = lua_touserdata(L, games);
  for (kept->count = 0; kept->count < batch.pairing_count; kept->count++)
    if (!batch.pairings[kept->count].in_share) break;
  if (push_field(L, DESCRIPTION, "salvage") == LUA_TTABLE) {
    lua_pushvalue(L, games);
    lua_setfield(L, -2, "games");
  }
  return raise_error(L, &error);
}

void bind_arena(lua_State *L) {
  static const luaL_Reg methods[] = {{"play", play}, {NULL, NULL}};
  add_methods(L, ARENA_TYPE, methods);
}
