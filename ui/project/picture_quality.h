#pragma once

#include "render/trace/traced_still.h"
#include "ui/window/latest_work.h"

#include <QSize>

class QCheckBox;
class QComboBox;
class QLabel;

namespace lampwright {

class OptionsDialog;

struct PictureQuality {
    std::optional<int> samples; ///< Of a traced picture; absent, it is as in the viewport.
    PictureExtras extras;
};

/// Such as "About 40 seconds", with no more digits than a trial can vouch for.
QString roughTimeText(double seconds);

/// The rows of Export Picture that say how it is made, and how long that will take.
class QualityRows : public QObject {
public:
    /// Adds them to the dialog, which must outlive this.
    QualityRows(OptionsDialog& dialog, Scene scene, View view);
    ~QualityRows() override;

    void setCamera(const Camera& camera);
    void setSize(const QSize& size);
    /// The choice, which is also kept for the next time.
    PictureQuality accepted() const;

private:
    /// What a trial holds for.
    struct Trial {
        double aspect;
        bool hasLayers;
        std::optional<TracingPace> pace;
    };

    PictureQuality chosen() const;
    void refresh();
    void startTrial(const PictureExtras& extras);

    OptionsDialog& m_dialog;
    Scene m_scene;
    View m_view;
    ivec2 m_size{16};
    QComboBox* m_quality;
    QCheckBox* m_clear;
    QCheckBox* m_layers;
    QLabel* m_time;
    std::optional<Trial> m_trial;
    LatestWork* m_work;
};

} // namespace lampwright
