#include "core/bake/band_source.h"

#include <algorithm>

namespace texkiln::bake {

void Strip::assign(const Job& job, std::int64_t index, bool with_statistics) {
    layer = index / job.bands_per_layer();
    first_row = static_cast<int>(index % job.bands_per_layer()) * job.rows_per_band();
    rows = std::min(job.rows_per_band(), job.region.height - first_row);
    statistics.assign(with_statistics ? job.targets.size() : 0, {});
    bands.resize(job.targets.size());
    for (std::size_t i = 0; i < job.targets.size(); ++i) {
        bands[i].bytes.resize(rows * job.targets[i].spec.row_bytes());
        bands[i].rows = rows;
        bands[i].first_row = layer % job.layers_per_file() * job.region.height + first_row;
    }
}

}  // namespace texkiln::bake
