#include "app/frame_range.h"

#include <QRegularExpression>

namespace lampwright {

std::optional<FrameRange> frameRangeOf(const Arguments& arguments)
{
    if (!arguments.has("frames")) {
        if (arguments.has("fps"))
            throw UsageError("--fps needs --frames");
        return {};
    }
    for (const char* option : {"time", "look"})
        if (arguments.has(option))
            throw UsageError(QString("--%1 is for one picture, so it cannot go with --frames").arg(option));
    const QString text = arguments.text("frames");
    const QRegularExpressionMatch match = QRegularExpression(R"(^(\d{1,8}):(\d{1,8})$)").match(text);
    const FrameRange range{match.captured(1).toInt(), match.captured(2).toInt(), arguments.number("fps", 0.001, 1000)};
    if (!match.hasMatch() || range.first > range.last)
        throw UsageError(QString("--frames is \"%1\" but must be a first and a last frame, like 0:47").arg(text));
    return range;
}

} // namespace lampwright
