#pragma once

#include "ui/widgets/binding.h"

#include <QWidget>

namespace lampwright {

/// A view of one property that needs the panel's whole width, shown under that property's row.
class Companion : public QWidget {
public:
    /// Called after every change to the scene, so it does little where its own subject has not changed.
    virtual void refresh() = 0;

protected:
    Companion(Document& document, Binding binding) : m_document(document), m_binding(std::move(binding)) {}

    /// The light picked last, or null.
    const Light* activeLight() const;
    /// As one undo step.
    void editSelectedLights(const QString& text, const std::function<void(Light&)>& change) const;

    Document& m_document;
    const Binding m_binding;
};

/// Null where the row says all there is.
Companion* companionFor(Document& document, const Binding& binding);

/// Under a luminaire's profile: polar curves, figures, maker and the quarter turn.
Companion* newPhotometryCard(Document& document, const Binding& binding);

/// Under a model's override: its materials and parts, one by one.
Companion* newSurfaceCard(Document& document, const Binding& binding);

/// Under a spot's gobo: thumbnails to pick from.
Companion* newGoboPicker(Document& document, const Binding& binding);

/// Under a lamp's type: softboxes and their like, a grid and barn doors.
Companion* newModifierPicker(Document& document, const Binding& binding);

/// Under a light's gel: swatches, and the loss in stops.
Companion* newGelPicker(Document& document, const Binding& binding);

} // namespace lampwright
