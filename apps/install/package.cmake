# Read by CPack. Only a run under an MPI launcher loads MPI, so the package does not depend on it.
set(SHLIBDEPS_EXECUTABLE dpkg-shlibdeps -xlibopenmpi3 -xlibopenmpi3t64 -xlibopenmpi40)
