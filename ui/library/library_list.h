#pragma once

#include "ui/library/library_model.h"

#include <QListView>

namespace lampwright {

/// Shows each luminaire with its polar curves and figures.
class LibraryList : public QListView {
public:
    explicit LibraryList(LibraryModel& library);

    /// Null if nothing is selected.
    const LibraryEntry* chosenEntry() const;

    QSize sizeHint() const override { return {220, 200}; }

private:
    LibraryModel& m_library;
};

} // namespace lampwright
