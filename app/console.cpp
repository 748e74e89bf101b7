#include "app/console.h"

#include <cstdio>

#ifdef Q_OS_UNIX
#include <unistd.h>
#endif

namespace lampwright {
namespace {

bool put(const QString& text, std::FILE* stream)
{
    return std::fputs(text.toLocal8Bit().constData(), stream) >= 0 && std::fflush(stream) == 0;
}

/// Neither Qt nor the standard library can tell.
bool errorsGoToTerminal()
{
#ifdef Q_OS_UNIX
    return isatty(STDERR_FILENO);
#else
    return false;
#endif
}

} // namespace

void printResult(const QString& text)
{
    if (!put(text, stdout))
        throw Error("the result could not be written: " + qt_error_string());
}

void printError(const QString& message)
{
    put("lampwright: " + printable(message) + '\n', stderr);
}

void printWarnings(const QStringList& warnings)
{
    for (const QString& warning : warnings)
        printError("warning: " + warning);
}

QString printable(QString text)
{
    for (QChar& character : text)
        if (character.category() == QChar::Other_Control)
            character = ' ';
    return text;
}

ProgressBar::ProgressBar(QString label) : m_label(std::move(label))
{
    m_timer.start();
}

ProgressBar::~ProgressBar()
{
    if (m_shownPercent >= 0)
        put("\r\x1b[K", stderr);
}

Progress ProgressBar::progress()
{
    if (!errorsGoToTerminal())
        return {};
    return {.listener = [this](double fraction) { show(fraction); }};
}

void ProgressBar::show(double fraction)
{
    constexpr int width = 30;
    constexpr int patienceMs = 300;
    const std::scoped_lock lock(m_mutex);
    const int percent = static_cast<int>(100 * std::clamp(fraction, 0.0, 1.0));
    if (percent <= m_shownPercent || m_timer.elapsed() < patienceMs)
        return;
    m_shownPercent = percent;
    put(QString("\r%1 [%2] %3%")
            .arg(m_label, QString(width * percent / 100, '#').leftJustified(width, '.'))
            .arg(percent, 3),
        stderr);
}

} // namespace lampwright
