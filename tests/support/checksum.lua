-- The 64-bit FNV-1a hash of a string, in hexadecimal. It is written out here so that pinned checksums depend on
-- nothing in golua.
return function(bytes)
  local hash = 0xcbf29ce484222325
  for i = 1, #bytes do
    hash = (hash ~ bytes:byte(i)) * 0x100000001b3
  end
  return ("%016x"):format(hash)
end
