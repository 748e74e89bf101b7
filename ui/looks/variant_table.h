#pragma once

#include "render/design/variant_reading.h"

#include <QTreeWidget>

namespace lampwright {

/// A column for each design. The first section says what it installs, and then each room and meter has one.
class VariantTable : public QTreeWidget {
public:
    VariantTable(const Scene& scene, const std::vector<Item>& designs);

    /// Puts it in the first section's heading.
    void setButton(int design, QWidget* button);
    void showReading(int design, const VariantReading& reading);

    QSize sizeHint() const override;

private:
    std::vector<Meter> m_meters;
};

} // namespace lampwright
