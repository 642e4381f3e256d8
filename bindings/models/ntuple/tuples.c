/* The tables of an n-tuple network. */
#include "bindings/base/parts.h"
#include "bindings/models/list.h"
#include "models/list.h"
#include "models/ntuple/model.h"

/* tuple_tables(shape) lists the cells of each table's first image, with its count of `weights`. */
static int list_tables(lua_State *L) {
  int states = 0;
  const Tuples *tuples = ntuple_tuples(push_design(L, model_type_named("ntuple"), 1, 0), &states);
  const uint16_t *cells = tuples->cells;
  lua_createtable(L, tuples->table_count, 0);
  for (int i = 0; i < tuples->table_count; i++) {
    TupleTable table = tuples->tables[i];
    int first_image[TUPLES_MAX_LENGTH];
    for (int k = 0; k < table.length; k++) first_image[k] = cells[k];
    push_integers(L, first_image, table.length, 1);
    set_number(L, "weights", (double)tuples_table_size(states, table.length));
    lua_rawseti(L, -2, i + 1);
    cells += (ptrdiff_t)table.length * table.images;
  }
  return 1;
}

void bind_tuples(lua_State *L) { set_function(L, "tuple_tables", list_tables); }
