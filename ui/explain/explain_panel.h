#pragma once

class QWidget;

namespace lampwright {

class LiveExplanation;
class Workbench;

QWidget* makeExplainPanel(Workbench& workbench, LiveExplanation& live);

} // namespace lampwright
