-- A short record with one plain blunder, at move 7, and with a variation and text that must be kept.
return [[(;SZ[9]KM[7]PB[<img src=x>]PW[</script>&]C[A test.]
;B[ee];W[ec];B[gd];W[cd](;B[df]C[<b>solid</b>];W[fb];B[ai];W[gg])(;B[cf]C[or here]))]]
