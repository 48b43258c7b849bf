// Lays the slices or frames of an image out side by side, row by row from the top left.
#pragma once

#include "core/image/writer.h"

namespace texkiln::image {

struct Atlas {
    int columns;
    int rows;
    bool upward = false;  ///< Whether each cell is turned upside down.

    /// The squarest that `cells` fill exactly, if that is no more than four times as wide as it is
    /// high, since some engines take empty cells for slices. Otherwise the squarest that holds
    /// them.
    static Atlas fitting(int cells);

    /// The slices go into it or, if there is only one, the frames.
    static int cells_of(const FileSpec& cell) {
        return cell.slices > 1 ? cell.slices : cell.frames;
    }

    /// The file that holds cells like this one.
    FileSpec file_for(const FileSpec& cell) const;
};

/// Takes bands as for a stack of cells, and holds one row of cells in memory. Spare cells are 0.
std::unique_ptr<Writer> open_atlas(const std::filesystem::path& path, const FileSpec& cell,
                                   Atlas atlas);

}  // namespace texkiln::image
