-- Connect Four's slots. Seeded matches must not change, so even a tiny board's openings are left as they are drawn.

---@type golua.GameSlots
return { unchecked_openings = true }
