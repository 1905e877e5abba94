// Runs a B3/S23 pattern in lifelib and prints its final population.
//
//     lifelib tiles    FILE.rle GENERATIONS
//     lifelib hashlife FILE.mc  GENERATIONS MEGABYTES

#include <cstdlib>
#include <fstream>
#include <iostream>
#include <string>

#include "pattern2.h"
#include "upattern.h"

// lifelib has a taller tile for AVX-512.
#ifdef __AVX512F__
using Tiles = apg::upattern<apg::VTile44, 28, 44>;
#else
using Tiles = apg::upattern<apg::VTile28, 28>;
#endif

// Exits without running destructors, so that lifelib is not timed freeing its memory.
[[noreturn]] static void finish(uint64_t population) {
    std::cout << population << std::endl;
    std::_Exit(0);
}

[[noreturn]] static void run_tiles(const char *path, uint64_t generations) {
    std::ifstream file(path);
    std::string cells;
    for (std::string line; std::getline(file, line);) {
        if (line[0] != '#' && line[0] != 'x') cells += line;
    }
    Tiles universe;
    universe.insertPattern(cells);
    universe.advance(apg::rule2int("b3s23"), 0, generations);
    finish(universe.totalPopulation());
}

[[noreturn]] static void run_hashlife(const char *path, uint64_t generations, uint64_t megabytes) {
    apg::lifetree<uint32_t, 1> tree(megabytes);
    apg::pattern start(&tree, std::string(path));
    apg::pattern end = start.advance("b3s23", generations);
    // lifelib counts modulo a 32-bit number. Two coprime moduli fix any population below 2^60.
    const uint64_t p = (1 << 30) + 5, q = (1 << 30) + 3, p_inverse = (q + 1) / 2;
    const uint64_t mod_p = end.popcount(p), mod_q = end.popcount(q);
    finish(mod_p + p * ((mod_q + 2 * q - mod_p) * p_inverse % q));
}

int main(int argc, char **argv) {
    const std::string engine = argc > 1 ? argv[1] : "";
    if (engine == "tiles" && argc == 4) run_tiles(argv[2], std::stoull(argv[3]));
    if (engine == "hashlife" && argc == 5) run_hashlife(argv[2], std::stoull(argv[3]), std::stoull(argv[4]));
    std::cerr << "usage: lifelib tiles FILE.rle GENERATIONS | hashlife FILE.mc GENERATIONS MEGABYTES\n";
    return 2;
}
