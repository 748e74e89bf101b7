#pragma once

namespace lampwright {

class Document;
class Workbench;

void copySelection(const Document& document);

/// Adds what any editor has copied, or a project that was copied as text.
void pasteItems(Workbench& workbench);

} // namespace lampwright
