#pragma once

class QWidget;

namespace lampwright {

/// Opens the manual, which is built into the program, beside the editor.
void showManual(QWidget& editor);

} // namespace lampwright
