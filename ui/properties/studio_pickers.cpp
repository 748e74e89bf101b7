#include "render/lights/modifiers.h"
#include "render/scene/color.h"
#include "render/scene/gels.h"
#include "render/scene/words.h"
#include "ui/properties/companion.h"
#include "ui/properties/modifier_icons.h"
#include "ui/widgets/small_parts.h"

#include <QGridLayout>
#include <QToolButton>

namespace lampwright {
namespace {

/// Rows of pictures over a line of text. It shows for lamps that stand free, as a studio's do.
class TilePicker : public Companion {
public:
    void refresh() override
    {
        const Light* light = activeLight();
        setHidden(!light || !isStudioHead(*light) || light->mount != Fixing::Free);
        if (isHidden())
            return;
        for (const auto& [button, isOn] : m_tiles)
            button->setChecked(isOn(*light));
        m_caption->setText(captionFor(*light));
        m_caption->setHidden(m_caption->text().isEmpty());
    }

protected:
    TilePicker(Document& document, const Binding& binding, const QString& name, int columns, const QSize& tile)
        : Companion(document, binding), m_name(name), m_columns(columns), m_tile(tile)
    {
        m_grid->setSpacing(1);
        m_grid->setColumnStretch(columns, 1);
        m_caption->setObjectName(name + ".caption");
        m_caption->setWordWrap(true);
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins(0, 1, 0, 3);
        column->setSpacing(2);
        column->addLayout(m_grid);
        column->addWidget(m_caption);
    }

    virtual QString captionFor(const Light& light) const = 0;

    /// `change` is told whether the tile was on.
    void addTile(const QString& name, const QIcon& icon, const std::function<bool(const Light&)>& isOn,
                 const std::function<void(Light&, bool)>& change)
    {
        auto* button = new QToolButton;
        button->setObjectName(m_name + '.' + name);
        button->setAccessibleName(capitalised(m_name) + ": " + name);
        button->setToolTip(capitalised(name));
        button->setCheckable(true);
        button->setStyleSheet("QToolButton { padding: 0 }");
        button->setIcon(icon);
        button->setIconSize(m_tile - QSize(4, 4));
        button->setFixedSize(m_tile);
        connect(button, &QToolButton::clicked, this, [this, change](bool isNowOn) {
            editSelectedLights("Change " + capitalised(m_name), [&](Light& light) {
                if (isStudioHead(light))
                    change(light, !isNowOn);
            });
            refresh();
        });
        const auto place = static_cast<int>(m_tiles.size());
        m_grid->addWidget(button, place / m_columns, place % m_columns);
        m_tiles.emplace_back(button, isOn);
    }

private:
    QString m_name;
    int m_columns;
    QSize m_tile;
    QGridLayout* m_grid = new QGridLayout;
    QLabel* m_caption = plainLabel({}, "muted");
    std::vector<std::pair<QToolButton*, std::function<bool(const Light&)>>> m_tiles;
};

class ModifierPicker : public TilePicker {
public:
    ModifierPicker(Document& document, const Binding& binding) : TilePicker(document, binding, "modifier", 8, {30, 32})
    {
        for (const Modifier& modifier : modifiers())
            addTile(
                modifier.name, modifierIcon(modifier),
                [&modifier](const Light& light) { return modifierOf(light) == &modifier; },
                [&modifier](Light& light, bool) { fitModifier(light, modifier); });
        addTile(
            "grid", gridIcon(), [](const Light& light) { return takesBaffles(light) && light.grid; },
            [](Light& light, bool wasOn) {
                if (takesBaffles(light))
                    light.grid = wasOn ? std::nullopt : std::optional(light.grid.value_or(40));
            });
        addTile(
            "barn doors", barnDoorsIcon(), [](const Light& light) { return takesBaffles(light) && light.doors; },
            [](Light& light, bool wasOn) {
                if (takesBaffles(light))
                    setBarnDoors(light, !wasOn);
            });
    }

private:
    QString captionFor(const Light& light) const override
    {
        return (QStringList(modifierNameOf(light)) + accessoriesOf(light)).join(", ");
    }
};

class GelPicker : public TilePicker {
public:
    GelPicker(Document& document, const Binding& binding) : TilePicker(document, binding, "gel", 12, {20, 20})
    {
        for (const Gel& gel : gels())
            addTile(
                gel.name, swatchIcon(screenColorOf(gelFilterOf({.gel = gel.name}))),
                [&gel](const Light& light) { return light.gel == gel.name; },
                [&gel](Light& light, bool wasOn) { light.gel = wasOn ? QString() : gel.name; });
    }

private:
    QString captionFor(const Light& light) const override
    {
        const Gel* gel = gelNamed(light.gel);
        if (!gel)
            return {};
        const QString loss = QString("Loses %L1 stops").arg(gelLossInStops(light), 0, 'f', 1);
        return gel->mireds == 0 ? loss : loss + QString::asprintf(", shifts by %+.0f mired", gel->mireds);
    }
};

} // namespace

Companion* newModifierPicker(Document& document, const Binding& binding)
{
    return new ModifierPicker(document, binding);
}

Companion* newGelPicker(Document& document, const Binding& binding)
{
    return new GelPicker(document, binding);
}

} // namespace lampwright
