#include "ui/gaps/gaps.h"

#include "render/scene/open_gaps.h"
#include "render/scene/words.h"
#include "ui/gaps/gap_dialog.h"
#include "ui/theme.h"
#include "ui/widgets/small_parts.h"
#include "ui/window/workbench.h"

#include <QBoxLayout>
#include <QPushButton>

namespace lampwright {
namespace {

class GapBanner : public QFrame {
public:
    GapBanner(const Document& document, const QAction* review) : m_document(document)
    {
        setObjectName("gaps");
        m_text->setObjectName("gaps.text");
        m_text->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        m_text->setWordWrap(true);
        m_text->setMaximumHeight(3 * fontMetrics().lineSpacing());
        auto* mark = new QLabel;
        mark->setPixmap(icon("warning").pixmap(18));
        auto* button = new QPushButton("Review…");
        button->setObjectName("gaps.review");
        button->setFocusPolicy(Qt::TabFocus); // Or the focus would jump into some field when the banner goes.
        auto* row = new QHBoxLayout(this);
        row->setContentsMargins(10, 4, 6, 4);
        row->addWidget(mark);
        row->addWidget(m_text, 1);
        row->addWidget(button);
        connect(button, &QPushButton::clicked, review, &QAction::trigger);
        connect(&document, &Document::sceneChanged, this, &GapBanner::refresh);
        connect(&document, &Document::gestureChanged, this, &GapBanner::refresh);
        hide();
    }

private:
    void refresh()
    {
        if (m_document.inGesture())
            return;
        const std::vector<OpenGap> gaps = openGapsOf(m_document.scene());
        setVisible(!gaps.empty());
        if (!gaps.empty())
            m_text->setText(
                QString("No meter passes until %1 settled. %2")
                    .arg(gaps.size() == 1 ? "this is" : counted(gaps.size(), "thing") + " are", gaps[0].text()));
    }

    const Document& m_document;
    QLabel* m_text = plainLabel({});
};

} // namespace

void installGaps(Workbench& workbench)
{
    const MenuEntry entry{"Re&view Files…", "", {}, "What is missing, left out or guessed in the scene's files."};
    const QAction* review =
        workbench.addCommand(MenuSection::FileImport, entry, [&workbench] { reviewGaps(workbench); });
    workbench.addBanner(new GapBanner(workbench.document(), review));
}

} // namespace lampwright
