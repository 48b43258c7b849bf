// texkiln analyze
#include <fmt/format.h>

#include <algorithm>

#include "cli/json_output.h"
#include "cli/options.h"
#include "core/analyze/sheet.h"

namespace texkiln::cli {
namespace {

using analyze::Findings;

/// One character for each value, from blank for 0 to '@' for the greatest.
std::string profile(std::span<const double> values) {
    constexpr std::string_view shades = " .:-=+*#%@";
    const double greatest = std::max(std::ranges::max(values), 1e-30);
    std::string text;
    for (const double value : values)
        text += shades[static_cast<int>(std::ceil(value / greatest * 9))];
    return "|" + text + "|";
}

std::string_view meaning_of(analyze::Verdict verdict) {
    constexpr std::array meanings = {
        "one value throughout", "clean noise, with no pattern or repeat", "neighbours are alike",
        "not random, though it does not plainly repeat", "it holds copies of itself"};
    return meanings[static_cast<int>(verdict)];
}

void print_channel(std::string_view name, const Findings& f) {
    fmt::print("\n{}: {} ({})\n", name, name_of(f.verdict), meaning_of(f.verdict));
    fmt::print("  values     {:.4g} to {:.4g}, mean {:.4g}, deviation {:.4g}\n", f.min, f.max,
               f.mean, f.deviation);
    fmt::print("  clipping   {:.2f}% at or below 0, {:.2f}% at or above 1\n", f.clipped_low * 100,
               f.clipped_high * 100);
    if (f.verdict == analyze::Verdict::flat) return;
    fmt::print("  histogram  {}\n", profile(f.histogram));
    fmt::print("  spectrum   {} peak {:.0f} x the mean, at ({:.4f}, {:.4f}) cycles a texel\n",
               profile(f.rings), f.peak_power, f.peak_frequency[0], f.peak_frequency[1]);
    fmt::print("  tonality   {:.2f} along rows or columns, where white noise has 1\n", f.tonality);
    fmt::print(
        "  in space   likeness {:.3f} when moved by ({}, {}); neighbours {:.3f}; any shift "
        "{:.3f}\n",
        f.in_space.strength, f.in_space.dx, f.in_space.dy, f.neighbour_likeness, f.echo);
    if (f.in_time) {
        fmt::print("  in time    likeness {:.3f} to frame {}, moved by ({}, {})\n",
                   f.in_time->strength, f.in_time->frames, f.in_time->dx, f.in_time->dy);
    }
    const auto seam = [&](int axis) {
        return fmt::format("{} along {} ({:.1f} x the usual step)",
                           f.has_seam(axis) ? "SEAM" : "none", "xy"[axis], f.seam[axis]);
    };
    fmt::print("  seams      {}, {}\n", seam(0), seam(1));
}

class Analyze final : public Command {
public:
    Description describe() override {
        Options options = joined({preset_options(request_),
                                  {{"-o,--out", "PICTURE", "Also draw the findings", &picture_},
                                   {"--json", "", "Print the findings as JSON", &json_}}});
        options.front().help = "A preset, or an image file";
        return {"analyze", "Measure a texture's histogram, spectrum, repeats, seams and clipping",
                options,
                "  texkiln analyze screen-fuzz -o fuzz.png\n  texkiln analyze photo.png --json"};
    }

    void run() override {
        if (picture_ && picture_->text == "-") {
            throw Error(picture_->where, "the picture needs a file of its own");
        }
        const analyze::Subject subject = analyze::load_subject(request_);
        if (picture_) bake::protect_inputs(subject.inputs, picture_->text, picture_->where);
        std::vector<Findings> findings;
        std::ranges::transform(subject.channels, std::back_inserter(findings), analyze::examine);
        if (picture_) write_sheet(subject, findings, *picture_);
        if (json_) return fmt::print("{}", findings_as_json(subject, findings));

        const analyze::Plane& plane = subject.channels[0].first;
        fmt::print("{}, {}x{}\n", subject.name, plane.width, plane.height);
        for (std::size_t i = 0; i < findings.size(); ++i) {
            print_channel(analyze::channel_name(i, findings.size()), findings[i]);
        }
    }

private:
    bake::Request request_;
    std::optional<Argument> picture_;
    bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> analyze_command() {
    return std::make_unique<Analyze>();
}

}  // namespace texkiln::cli
