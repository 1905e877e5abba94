// Takes a census of Life's soups with lifelib's tiles and classifier, and prints it as JSON.
//
//     census ROOT COUNT SYMMETRY

#include <iostream>
#include <map>
#include <string>

#include "upattern.h"
#include "classifier.h"
#include "soup/hashsoup.h"

// lifelib has a taller tile for AVX-512.
#ifdef __AVX512F__
constexpr int ROWS = 44;
#else
constexpr int ROWS = 28;
#endif
using Tiles = apg::upattern<apg::VTile<ROWS>, 28, ROWS>;
using Census = std::map<std::string, int64_t>;

constexpr int STRIDE = 12;
// A soup is taken to have settled when its population has stayed the same for so many strides.
constexpr int QUIET_STRIDES = 25;
constexpr int MOST_GENERATIONS = 30000;
// How long the envelope is drawn for, in each attempt at a census.
constexpr int WATCHES[] = {STRIDE, 120, 1380};

static void settle(Tiles &soup) {
    int last = -1;
    for (int quiet = 0; quiet < QUIET_STRIDES && soup.gensElapsed < MOST_GENERATIONS;) {
        soup.advance(0, 0, STRIDE);
        if (soup.modified.empty()) return;
        const int population = soup.totalPopulation();
        quiet = population == last ? quiet + 1 : 0;
        last = population;
    }
}

static Census classify(Tiles &soup, int watch, apg::classifier &classifier) {
    soup.clearHistory();
    soup.decache();
    soup.advance(0, 1, watch);
    apg::incubator<56, 2 * ROWS> cells;
    apg::copycells(&soup, &cells);
    Census census;
    classifier.deeppurge(census, cells, nullptr, true, true);
    // Gliders are left where they are.
    apg::bitworld gliders;
    cells.to_bitworld(gliders, 0);
    if (gliders.population() > 0) census["xq4_153"] += gliders.population() / 5;
    return census;
}

int main(int argc, char **argv) {
    if (argc != 4) {
        std::cerr << "usage: census ROOT COUNT SYMMETRY\n";
        return 2;
    }
    apg::lifetree<uint32_t, 1> tree(100);
    apg::classifier classifier(&tree, "b3s23");
    classifier.gmax = 1024;
    Census total;
    for (uint64_t index = 0; index < std::stoull(argv[2]); index++) {
        auto planes = apg::hashsoup(argv[1] + std::to_string(index), argv[3]);
        Tiles soup;
        soup.insertPattern(planes);
        Census census;
        for (const int watch : WATCHES) {
            settle(soup);
            census = classify(soup, watch, classifier);
            if (!census.count("PATHOLOGICAL")) break;
        }
        for (const auto &kind : census) total[kind.first] += kind.second;
    }
    std::cout << "{\"census\": {";
    const char *comma = "";
    for (const auto &kind : total) {
        std::cout << comma << '"' << kind.first << "\": " << kind.second;
        comma = ", ";
    }
    std::cout << "}}" << std::endl;
}
