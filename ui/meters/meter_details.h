#pragma once

#include "ui/widgets/figure_table.h"

class QComboBox;
class QGridLayout;
class QLabel;

namespace lampwright {

class ApertureButton;
class Document;
class LiveMeters;
class PresetBox;
class PropertyEditor;
class Workbench;

/// All about the meter in focus: its figures, its target, the exposure that it calls for, and each light's share.
class MeterDetails : public QWidget {
public:
    MeterDetails(Workbench& workbench, const LiveMeters& meters);

    void refresh();

private:
    void addRow(const QString& title, QWidget* field);
    void addTargetRows();
    void addCameraRows();
    void refreshTarget();
    void refreshCamera();
    void refreshSides();
    FigureTable::Row shareAt(size_t index) const;

    Document& m_document;
    const LiveMeters& m_meters;
    QGridLayout* m_grid;
    QLabel* m_mean;
    QLabel* m_verdict;
    QLabel* m_spread;
    PresetBox* m_presets;
    std::vector<PropertyEditor*> m_editors;
    QComboBox* m_iso;
    QComboBox* m_shutter;
    QLabel* m_exposure;
    ApertureButton* m_aperture;
    QLabel* m_ratio;
    QLabel* m_compared;
    QLabel* m_sides;
    QLabel* m_sidesTitle;
    FigureTable* m_shares;
};

} // namespace lampwright
