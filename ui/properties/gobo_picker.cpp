#include "render/formats/links.h"
#include "render/scene/words.h"
#include "ui/properties/companion.h"

#include <QDir>
#include <QGridLayout>
#include <QPainter>
#include <QTextDocument>
#include <QToolButton>

namespace lampwright {
namespace {

constexpr int goboSide = 32;
constexpr int goboColumns = 6;

/// Read once, so that every spot with one of them shares its image.
const std::vector<FileLink>& builtInGobos()
{
    static const std::vector<FileLink> gobos = [] {
        std::vector<FileLink> links;
        for (const QFileInfo& file : QDir(":/gobos").entryInfoList())
            links.push_back(linkImage(file.filePath()));
        return links;
    }();
    return gobos;
}

/// The disc that the cone cuts from the image; with no image, the open beam.
QIcon goboIcon(const QImage* image)
{
    constexpr int side = 3 * goboSide;
    QImage cut(side, side, QImage::Format_RGB32);
    cut.fill(image ? Qt::black : Qt::white);
    if (image) {
        // In two steps, so that a photograph costs no more than a small pattern.
        const QImage small = image->scaled(4 * side, 4 * side);
        QPainter(&cut).drawImage(0, 0, small.scaled(side, side, Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
    }
    QPixmap disc(side, side);
    disc.fill(Qt::transparent);
    QPainter painter(&disc);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setOpacity(0.85);
    painter.setPen(Qt::NoPen);
    painter.setBrush(cut);
    painter.drawEllipse(disc.rect());
    painter.end();
    return disc;
}

class GoboPicker : public Companion {
public:
    GoboPicker(Document& document, const Binding& binding);

    void refresh() override;

private:
    struct Tile {
        QToolButton* button;
        FileLink gobo;
    };

    void addTile(const QString& name, const FileLink& gobo);

    QGridLayout* m_grid = new QGridLayout(this);
    std::vector<Tile> m_tiles; ///< The last keeps the user's own image, so that there is a way back to it.
};

GoboPicker::GoboPicker(Document& document, const Binding& binding) : Companion(document, binding)
{
    m_grid->setContentsMargins(0, 1, 0, 3);
    m_grid->setSpacing(1);
    addTile("none", {});
    for (const FileLink& gobo : builtInGobos())
        addTile(QFileInfo(gobo.path).baseName(), gobo);
    addTile("own", {});
    m_tiles.back().button->hide();
}

void GoboPicker::refresh()
{
    const Value value = m_binding.commonValue(m_document.scene()).value_or(Value());
    const auto* gobo = std::get_if<FileLink>(&value);
    if (Tile& own = m_tiles.back(); gobo && gobo->image && !gobo->path.startsWith(":/gobos/") && own.gobo != *gobo) {
        own.gobo = *gobo;
        own.button->setIcon(goboIcon(gobo->image.get()));
        own.button->setToolTip(Qt::convertFromPlainText(QFileInfo(gobo->path).fileName()));
        own.button->show();
    }
    for (const Tile& tile : m_tiles)
        tile.button->setChecked(gobo && gobo->path == tile.gobo.path);
}

void GoboPicker::addTile(const QString& name, const FileLink& gobo)
{
    static QHash<QString, QIcon> icons;
    if (!icons.contains(gobo.path))
        icons[gobo.path] = goboIcon(gobo.image.get());
    auto* button = new QToolButton;
    button->setObjectName("gobo." + name);
    button->setAccessibleName("Gobo: " + name);
    button->setToolTip(capitalised(name));
    button->setCheckable(true);
    button->setIcon(icons[gobo.path]);
    button->setIconSize({goboSide, goboSide});
    button->setFixedSize(goboSide + 8, goboSide + 8);
    const auto place = static_cast<int>(m_tiles.size());
    connect(button, &QToolButton::clicked, this, [this, place] {
        m_binding.assign(m_document, m_tiles[place].gobo);
        refresh();
    });
    m_grid->addWidget(button, place / goboColumns, place % goboColumns);
    m_tiles.push_back({button, gobo});
}

} // namespace

Companion* newGoboPicker(Document& document, const Binding& binding)
{
    return new GoboPicker(document, binding);
}

} // namespace lampwright
