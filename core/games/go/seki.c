#include "games/go/seki.h"

#include "games/go/score.h"

/* The largest eye space that an opponent's stones can reduce to one eye, and the most neutral
 * points in a row that a seki is taken to share. */
enum { LARGEST_NAKADE = 6, MOST_SHARED = 6 };

/* A part is a connected set of points with one owner: a group with its territory, or some neutral
 * points. An area is a connected set of empty points. Each is named by its first point. */
typedef struct {
  const GoBoard *board;
  uint8_t owners[GO_SLOTS];
  uint16_t part[GO_SLOTS], part_size[GO_SLOTS];
  uint16_t area[GO_SLOTS], area_size[GO_SLOTS];
  int eyes[GO_SLOTS]; /* by part */
} Map;

static void label(const GoBoard *board, const uint8_t *kinds, uint16_t *names, uint16_t *sizes) {
  for (int point = 0; point < GO_SLOTS; point++) names[point] = GO_NOWHERE;
  for (int first = 0; first < board->points; first++) {
    if (names[first] != GO_NOWHERE) continue;
    uint16_t queue[GO_SLOTS], count = 1;
    queue[0] = names[first] = (uint16_t)first;
    for (int i = 0; i < count; i++) {
      for (int k = 0; k < 4; k++) {
        uint16_t beside = board->neighbours[queue[i]][k];
        if (beside == GO_NOWHERE || names[beside] != GO_NOWHERE || kinds[beside] != kinds[first])
          continue;
        names[beside] = (uint16_t)first;
        queue[count++] = beside;
      }
    }
    sizes[first] = count;
  }
}

/* A territory of three points can be made into two eyes, unless it is small and has dead stones in
 * it. A false eye is worth nothing. */
static void count_eyes(Map *map, const GoSet *dead) {
  const GoBoard *board = map->board;
  GoSet invaded = {0};
  for (int point = 0; point < board->points; point++)
    go_set_add_if(&invaded, map->area[point], go_set_has(dead, point));
  for (int first = 0; first < board->points; first++) {
    Colour owner = map->owners[first];
    if (board->stone[first] != GO_EMPTY || map->area[first] != first || owner == NOBODY) continue;
    int size = map->area_size[first], eyes = 2;
    if (size == 1)
      eyes = go_board_eye(board, first, owner);
    else if (size == 2 || (size <= LARGEST_NAKADE && go_set_has(&invaded, first)))
      eyes = 1;
    map->eyes[map->part[first]] += eyes;
  }
}

/* For each neutral part, sets a bit for each colour that has a stone of `parts` beside it. */
static void find_contacts(const Map *map, const GoSet *parts, uint8_t contacts[GO_SLOTS]) {
  const GoBoard *board = map->board;
  for (int point = 0; point < board->points; point++) {
    if (board->stone[point] == GO_EMPTY || !go_set_has(parts, map->part[point])) continue;
    for (int k = 0; k < 4; k++) {
      int beside = board->neighbours[point][k];
      if (map->owners[beside] == NOBODY) contacts[map->part[beside]] |= 1U << board->stone[point];
    }
  }
}

/* Adds to `parts` each group that is beside a neutral part with its own colour's bit. Returns
 * whether any was new. */
static bool add_groups_beside(const Map *map, const uint8_t contacts[GO_SLOTS], GoSet *parts) {
  const GoBoard *board = map->board;
  bool grown = false;
  for (int point = 0; point < board->points; point++)
    for (int k = 0; k < 4 && board->stone[point] != GO_EMPTY; k++)
      grown |= go_set_add_if(
          parts, map->part[point],
          contacts[map->part[board->neighbours[point][k]]] >> board->stone[point] & 1);
  return grown;
}

static void draw_map(Map *map, const GoBoard *board, const GoSet *dead) {
  *map = (Map){.board = board};
  go_owners(board, map->owners);
  map->owners[GO_NOWHERE] = GO_EDGE;
  label(board, map->owners, map->part, map->part_size);
  label(board, board->stone, map->area, map->area_size);
  count_eyes(map, dead);
}

/* The parts that neither have two eyes nor can join a group that has across neutral points. */
static GoSet weak_parts(const Map *map) {
  GoSet safe = {0}, weak = {0};
  uint8_t beside_safe[GO_SLOTS] = {0};
  for (int part = 0; part < map->board->points; part++)
    go_set_add_if(&safe, part, map->eyes[part] >= 2);
  do {
    find_contacts(map, &safe, beside_safe);
  } while (add_groups_beside(map, beside_safe, &safe));
  for (int part = 0; part < map->board->points; part++)
    go_set_add_if(&weak, part, !go_set_has(&safe, part));
  return weak;
}

void go_find_eyeless(const GoBoard *board, const GoSet *dead, GoSet *eyeless) {
  Map map;
  draw_map(&map, board, dead);
  GoSet weak = weak_parts(&map);
  for (int point = 0; point < board->points; point++)
    go_set_add_if(eyeless, point,
                  board->stone[point] != GO_EMPTY && go_set_has(&weak, map.part[point]));
}

/* A weak group can only be alive through liberties that it shares with another. */
void go_find_seki(const GoBoard *board, const GoSet *dead, GoSet *seki) {
  Map map;
  draw_map(&map, board, dead);
  GoSet weak = weak_parts(&map), found = {0};
  uint8_t shared[GO_SLOTS] = {0};
  find_contacts(&map, &weak, shared);
  for (int part = 0; part < board->points; part++)
    if (shared[part] != (1U << BLACK | 1U << WHITE) || map.part_size[part] > MOST_SHARED)
      shared[part] = 0;
  add_groups_beside(&map, shared, &found);
  for (int point = 0; point < board->points; point++)
    go_set_add_if(seki, point, go_set_has(&found, map.part[point]));
}
