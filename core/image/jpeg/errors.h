// Turns libjpeg's errors into exceptions.
#pragma once

#include <array>
#include <cstdio>
#include <stdexcept>

// It needs <cstdio> first.
#include <jpeglib.h>

namespace texkiln::image::jpeg {

/// Throws std::runtime_error, for a warning too, since libjpeg only warns of a file that is cut
/// short.
struct Errors : jpeg_error_mgr {
    Errors() : jpeg_error_mgr() {
        jpeg_std_error(this);
        error_exit = fail;
        emit_message = [](j_common_ptr codec, int level) {
            if (level < 0) fail(codec);
        };
    }

    [[noreturn]] static void fail(j_common_ptr codec) {
        std::array<char, JMSG_LENGTH_MAX> message = {};
        codec->err->format_message(codec, message.data());
        throw std::runtime_error(message.data());
    }
};

}  // namespace texkiln::image::jpeg
