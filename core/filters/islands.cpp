// Joins runs of texels into islands with a union-find forest. Each run also knows how far it must
// move to lie beside its parent, so that an island across the border of a tile is one shape.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "core/filters/filters.h"
#include "core/filters/lines.h"

namespace texkiln::filters {
namespace {

using Offset = std::array<int, 3>;

struct Run {
    int begin;
    int end;
    int parent;  ///< In the end, the island.
    Offset shift = {};
};

struct Island {
    Offset low;
    Offset high;  ///< Just beyond.
    double area = 0;
    std::array<double, 3> moment = {};
    float id = 0;
};

class Islands {
public:
    Islands(const Plane& plane, const ir::Grid& grid) : grid_(grid), size_(plane.box().size) {
        for (int row = 0; row < plane.rows(); ++row) add_runs(plane.row(row));
        for (int row = 0; row < plane.rows(); ++row) join_neighbours(row);
        measure();
        name();
    }

    void paint(int row, int part, float* out) const {
        std::fill_n(out, size_[0], 0);
        for (int i = starts_[row]; i < starts_[row + 1]; ++i) {
            const Run& run = runs_[i];
            const Island& island = islands_[run.parent];
            const int axis = (part + 2) % 3;
            const int length = island.high[axis] - island.low[axis];
            const auto along = static_cast<float>(corner(row, run)[axis] - island.low[axis]) + 0.5F;
            const bool is_local = part >= ir::island_local && part < ir::island_size;
            const float same =
                part == ir::island_id ? island.id : static_cast<float>(length * grid_.step[axis]);
            if (!is_local) std::fill(out + run.begin, out + run.end, same);
            for (int x = 0; is_local && x < run.end - run.begin; ++x) {
                out[run.begin + x] =
                    (along + static_cast<float>(axis == 0 ? x : 0)) / static_cast<float>(length);
            }
        }
    }

private:
    void add_runs(const float* row) {
        const float* const end = row + size_[0];
        const auto is_land = [](float value) { return value != 0; };
        for (const float* at = row; (at = std::find_if(at, end, is_land)) != end;) {
            const auto begin = static_cast<int>(at - row);
            at = std::find_if_not(at, end, is_land);
            runs_.push_back({begin, static_cast<int>(at - row), static_cast<int>(runs_.size())});
        }
        starts_.push_back(static_cast<int>(runs_.size()));
    }

    /// Makes the run a child of its root, and halves the path there.
    int root_of(int index) {
        Offset total = {};
        int at = index;
        for (; runs_[at].parent != at; at = runs_[at].parent) {
            Run& run = runs_[at];
            const Run& parent = runs_[run.parent];
            for (int axis = 0; axis < 3; ++axis)
                total[axis] += run.shift[axis] += parent.shift[axis];
            run.parent = parent.parent;
        }
        runs_[index].parent = at;
        runs_[index].shift = total;
        return at;
    }

    /// The run `b` touches `a` once it has moved by `lap` along `axis`.
    void join(int a, int b, int axis, int lap) {
        const int root_a = root_of(a);
        const int root_b = root_of(b);
        if (root_a == root_b) return;
        const int sign = root_a < root_b ? 1 : -1;
        Offset shift;
        for (int i = 0; i < 3; ++i) {
            shift[i] = sign * (runs_[a].shift[i] - runs_[b].shift[i] + (i == axis ? lap : 0));
        }
        runs_[std::max(root_a, root_b)].parent = std::min(root_a, root_b);
        runs_[std::max(root_a, root_b)].shift = shift;
    }

    void join_neighbours(int row) {
        const int first = starts_[row];
        const int last = starts_[row + 1] - 1;
        if (grid_.wraps && first < last && runs_[first].begin == 0 && runs_[last].end == size_[0]) {
            join(last, first, 0, size_[0]);
        }
        for (const int axis : {1, 2}) {
            const int step = axis == 1 ? 1 : size_[1];
            const int lap = (row / step + 1) % size_[axis] == 0 ? size_[axis] : 0;
            if (lap != 0 && !grid_.wraps) continue;
            const int next = row + (1 - lap) * step;
            for (int a = first, b = starts_[next]; a <= last && b < starts_[next + 1];) {
                if (runs_[a].begin < runs_[b].end && runs_[b].begin < runs_[a].end)
                    join(a, b, axis, lap);
                ++(runs_[a].end < runs_[b].end ? a : b);
            }
        }
    }

    Offset corner(int row, const Run& run) const {
        return {run.begin + run.shift[0], row % size_[1] + run.shift[1],
                row / size_[1] + run.shift[2]};
    }

    void measure() {
        for (int i = 0; i < std::ssize(runs_); ++i) root_of(i);
        for (int row = 0; row + 1 < std::ssize(starts_); ++row) {
            for (int i = starts_[row]; i < starts_[row + 1]; ++i) {
                Run& run = runs_[i];
                const Offset low = corner(row, run);
                // A root comes before the rest of its island.
                if (run.parent == i) islands_.push_back({low, low});
                run.parent = run.parent == i ? static_cast<int>(islands_.size()) - 1
                                             : runs_[run.parent].parent;
                Island& island = islands_[run.parent];
                const int length = run.end - run.begin;
                island.area += length;
                for (int axis = 0; axis < 3; ++axis) {
                    const int high = low[axis] + (axis == 0 ? length : 1);
                    island.low[axis] = std::min(island.low[axis], low[axis]);
                    island.high[axis] = std::max(island.high[axis], high);
                    island.moment[axis] += length * (low[axis] + high) / 2.0;
                }
            }
        }
    }

    /// An id comes from the coarse cell that holds the island's centre, and from how many larger
    /// islands that cell has. So it mostly stays the same at another resolution.
    void name() {
        constexpr int cells = 24;
        constexpr double off_the_grid =
            0.379;  // Regular layouts centre islands on simple fractions.
        std::vector<int> order(islands_.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, std::greater(), [&](int i) { return islands_[i].area; });
        std::vector<int> taken(grid_.dimensions == 2 ? cells * cells : cells * cells * cells);
        for (const int index : order) {
            Island& island = islands_[index];
            int cell = 0;
            for (int axis = 0; axis < grid_.dimensions; ++axis) {
                const double centre =
                    island.moment[axis] / island.area / size_[axis] + off_the_grid / cells;
                cell =
                    cell * cells + static_cast<int>((centre - std::floor(centre)) * cells) % cells;
            }
            island.id = static_cast<float>(1 + cell + taken[cell]++ * taken.size());
        }
    }

    const ir::Grid& grid_;
    Offset size_;
    std::vector<Run> runs_;
    std::vector<int> starts_ = {0};  ///< Each row's first run.
    std::vector<Island> islands_;
};

}  // namespace

std::vector<Plane> find_islands(const Plane& plane, const ir::Grid& grid,
                                std::span<const int> parts) {
    const Islands islands(plane, grid);
    std::vector<Plane> results;
    for (const int part : parts) {
        Plane& result = results.emplace_back(plane.box());
        share(plane.rows(), plane.width(), [&](int first, int end) {
            for (int row = first; row < end; ++row) islands.paint(row, part, result.row(row));
        });
    }
    return results;
}

}  // namespace texkiln::filters
