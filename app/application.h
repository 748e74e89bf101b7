#pragma once

#include <QGuiApplication>

#include <memory>

namespace lampwright {

/// main()'s first argument, by which Qt finds the program's folder. It is the only one that Qt gets, and is needed
/// first.
void setProgramName(char* name);

/// A QApplication on the user's display, set up for OpenGL 4.1. Where there is no display that works, says so and
/// exits with status 1.
std::unique_ptr<QGuiApplication> startWithDisplay();

/// Gives images and fonts, and touches no display.
std::unique_ptr<QGuiApplication> startWithoutDisplay();

} // namespace lampwright
