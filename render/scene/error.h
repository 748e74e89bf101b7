#pragma once

#include <QString>

#include <cmath>
#include <functional>
#include <stdexcept>
#include <stop_token>

namespace lampwright {

/// Bad input or a failed operation. The message is for the user: it names the file, the place and the cause.
class Error : public std::runtime_error {
public:
    explicit Error(const QString& message) : std::runtime_error(message.toStdString()) {}
    QString message() const { return QString::fromUtf8(what()); }
};

/// For the user, whatever threw it.
inline QString messageOf(const std::exception& failure)
{
    return dynamic_cast<const std::bad_alloc*>(&failure) ? "there is not enough memory"
                                                         : QString::fromUtf8(failure.what());
}

/// Thrown out of long work that was asked to stop.
struct Cancelled : std::exception {};

/// Lets long work say how far it is, and be stopped.
struct Progress {
    std::stop_token stop;
    std::function<void(double fraction)> listener; ///< May be called from any thread.

    /// Throws Cancelled once a stop is requested.
    void report(double fraction) const
    {
        if (stop.stop_requested())
            throw Cancelled();
        if (listener)
            listener(fraction);
    }

    /// For one stage of the work, which takes the whole from one fraction to another.
    Progress stage(double from, double to) const
    {
        return {stop, [whole = *this, from, to](double fraction) { whole.report(std::lerp(from, to, fraction)); }};
    }
};

} // namespace lampwright
