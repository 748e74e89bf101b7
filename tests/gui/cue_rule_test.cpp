#include "render/design/hanging.h"
#include "render/formats/links.h"
#include "render/scene/item_kinds.h"
#include "render/scene/looks.h"
#include "render/scene/playback.h"
#include "render/scene/property.h"
#include "tests/gui/editor_window.h"
#include "tests/support/dice.h"
#include "tests/support/seeds.h"

#include <QDockWidget>

using namespace lampwright;
using namespace lampwright::test;

/// An edit made while a cue or look is on show leaves the others as they were.
class CueRuleTest : public QObject, Dice {
    Q_OBJECT

    using LightsByLook = std::map<Id, std::vector<Light>>;

    const FileLink m_downlight = linkProfile(":/luminaires/ceiling/downlight.ies");
    const FileLink m_panel = linkProfile(":/luminaires/ceiling/batwing-panel.ies");

    /// The base scene's are under 0.
    static LightsByLook everyLookOf(const Scene& base)
    {
        LightsByLook all{{0, base.lights}};
        for (const Cue& cue : base.cues)
            all[cue.id] = sceneAfter(base, cue.id).lights;
        for (const Look& look : base.looks)
            all[look.id] = sceneInLook(base, look).lights;
        return all;
    }

    /// Key is at 0.2 from the first of three cues on.
    static Scene threeCues()
    {
        Scene scene = smallRig();
        scene.cues.resize(3);
        for (int i = 0; i < 3; ++i) {
            scene.cues[i].name = QString("Cue %1").arg(i + 1);
            scene.cues[i].time = 2.0 * i;
        }
        scene.cues[0].lights[scene.lights[0].id].values = {{"dimmer", 0.2}};
        return scene;
    }

    static QList<double> keyDimmers(const Document& document)
    {
        const Scene base = document.baseScene();
        QList<double> dimmers;
        for (const Cue* cue : cuesInOrder(base))
            dimmers << sceneAfter(base, cue->id).lights[0].dimmer;
        return dimmers;
    }

    /// From so few values that an edit often puts one back.
    std::pair<QString, Value> anySetting()
    {
        const double level = (1 + below(3)) / 4.0;
        const std::vector<std::pair<QString, Value>> settings{{"enabled", below(2) == 0},
                                                              {"dimmer", level},
                                                              {"color", dvec3(1, level, 1)},
                                                              {"direction", dvec3(level, -1, 0)},
                                                              {"position", dvec3(level, 2, 0)},
                                                              {"flux", 4000 * level},
                                                              {"temperature", below(2) ? Value() : Value(8000 * level)},
                                                              {"shadows", below(2) == 0}};
        return settings[below(static_cast<int>(settings.size()))];
    }

    template <typename Items>
    Id anyOf(const Items& items)
    {
        return items[below(static_cast<int>(items.size()))].id;
    }

    Scene anyShow()
    {
        Scene scene = smallRig();
        scene.lights[1].type = LightType::Spot;
        scene.cues.resize(8);
        scene.looks.resize(3);
        for (Cue& cue : scene.cues) {
            cue.time = below(12);
            cue.fade = below(4);
        }
        visitCuesAndLooks(scene, [&](Look& look) {
            for (int count = below(6); count > 0; --count)
                look.lights[anyOf(scene.lights)].values.insert(anySetting());
        });
        return scene;
    }

    void adjust(Document& document, Id id)
    {
        const auto [key, value] = anySetting();
        const Property<Light>* property = findProperty(*findById(document.scene().lights, id), key);
        const bool movesMount = key == "position" && findById(document.scene().lights, id)->mount != Fixing::Free;
        if (!property || (movesMount && document.shownLook()))
            return;
        const auto change = [&, wanted = value](Scene& scene) { property->set(*findById(scene.lights, id), wanted); };
        if (below(2)) {
            QVERIFY(document.edit("Edit", change));
        } else {
            document.beginGesture("Drag");
            document.preview([&](Scene& scene) { findById(scene.lights, id)->dimmer = 0.123; });
            QVERIFY(document.preview(change));
            document.commitGesture();
        }
        QVERIFY(property->get(*findById(document.scene().lights, id)) == value);
    }

    void changeInstallation(Document& document, Id id)
    {
        const int choice = below(document.scene().lights.size() > 2 ? 5 : 4);
        const FileLink& profile = below(2) ? m_panel : m_downlight;
        const Light seen = *findById(document.scene().lights, id);
        QVERIFY(document.edit("Install", [&](Scene& scene) {
            Light& light = *findById(scene.lights, id);
            if (choice == 0) {
                swapLuminaires(scene, {}, {id}, profile);
            } else if (choice == 1) { // As a tool does that writes back the light which it took.
                light = seen;
                light.type = seen.type == LightType::Spot ? LightType::Area : LightType::Spot;
                light.dimmer = 0.9;
            } else if (choice == 2) {
                insertItems(scene, {.lights = {seen}});
            } else if (choice == 3) {
                scene.rooms.push_back({{}, {{0, 0}, {4, 0}, {4, 4}}});
                light.color = dvec3(0.5);
            } else {
                removeItems(scene, {id});
            }
        }));
    }

    void changeTimeline(Document& document, Id shown)
    {
        const bool deletes = document.scene().cues.size() > 4 && below(3) == 0;
        const double time = below(12);
        QVERIFY(document.edit("Retime", [&](Scene& scene) {
            if (deletes)
                std::erase_if(scene.cues, [shown](const Cue& cue) { return cue.id == shown; });
            else if (Cue* cue = findById(scene.cues, shown))
                cue->time = time;
            else
                scene.cues.emplace_back().time = time;
        }));
    }

private slots:
    void initTestCase() { prepareEditorTests(); }

    void randomEditsLeaveTheOthersAlone_data() { addSeedRows(12); }

    void randomEditsLeaveTheOthersAlone()
    {
        QFETCH(int, seed);
        reseed(seed);
        Document document;
        const Scene first = anyShow();
        document.reset(first);
        for (int step = 0; step < 150; ++step) {
            const bool isLook = below(4) == 0;
            const Id shown = isLook ? anyOf(document.scene().looks) : anyOf(document.scene().cues);
            isLook ? document.showLook(shown) : document.showCue(shown);
            const LightsByLook before = everyLookOf(document.baseScene());
            const int choice = below(10);
            if (choice < 6)
                adjust(document, anyOf(document.scene().lights));
            else if (choice < 8)
                changeTimeline(document, shown);
            else
                changeInstallation(document, anyOf(document.scene().lights));
            if (QTest::currentTestFailed())
                return;

            for (const auto& [look, lights] : everyLookOf(document.baseScene())) {
                const bool isEdited = look == shown && (choice < 6 || choice >= 8);
                if (isEdited || !before.contains(look))
                    continue;
                QVERIFY2(choice >= 8 || lights == before.at(look), qPrintable(QString::number(step)));
                const auto stateOf = [](const Light& light) {
                    return std::tie(light.enabled, light.dimmer, light.color, light.direction, light.position);
                };
                for (const Light& light : lights)
                    if (const Light* old = findById(before.at(look), light.id))
                        QVERIFY2(stateOf(light) == stateOf(*old), qPrintable(QString::number(step)));
            }
        }
        document.undoStack().setIndex(0);
        QVERIFY(document.baseScene() == first);
    }

    void editsTrackOnlyWhenAsked()
    {
        const Scene scene = threeCues();
        EditorWindow editor(scene);
        editor.press(Qt::Key_Period);
        editor.select({"Key"});
        editor.enter("light.dimmer", "0.7");
        QCOMPARE(keyDimmers(editor.document), QList({0.7, 0.2, 0.2}));
        editor.enter("light.dimmer", "0.2");
        QVERIFY(editor.document.baseScene() == scene);

        editor.click(editor.find("trackCues"), QPoint(6, editor.find("trackCues")->height() / 2));
        editor.enter("light.dimmer", "0.7");
        QCOMPARE(keyDimmers(editor.document), QList({0.7, 0.7, 0.7}));
    }

    void aSwapInACueIsTheSwapInTheBaseScene()
    {
        Scene scene = threeCues();
        swapLuminaires(scene, {}, {scene.lights[0].id}, m_downlight);
        scene.lights[0].flux = 500;
        scene.cues[1].lights[scene.lights[0].id].values = {{"direction", dvec3(1, -1, 0)}, {"dimmer", 0.6}};
        EditorWindow editor(scene);
        editor.document.showCue(scene.cues[1].id);
        editor.select({"Key"});
        auto* library = editor.window.findChild<QDockWidget*>("Library");
        library->show();
        library->raise();
        editor.click(editor.find("libraryFilter"));
        editor.type("batwing");
        editor.click(editor.find("librarySwap"));
        editor.waitForJobs();

        QVERIFY(editor.statusMessage().contains("every look and cue"));
        QVERIFY(editor.scene().cues == scene.cues);
        for (const auto& [look, lights] : everyLookOf(editor.document.baseScene()))
            QVERIFY(lights[0].profile.path.endsWith("batwing-panel.ies") && !lights[0].flux);
        QVERIFY(editor.document.baseScene().lights[0].direction == scene.lights[0].direction);
        QCOMPARE(keyDimmers(editor.document), QList({0.2, 0.6, 0.6}));
    }

    void aMountedLightMovesInEveryLookButInOneCue()
    {
        Scene scene = threeCues();
        scene.lights[0].mount = Fixing::Pendant;
        scene.looks.emplace_back().name = "Evening";
        Document document;
        document.reset(scene);
        document.showLook(scene.looks[0].id);
        document.edit("Move", [](Scene& edited) { edited.lights[0].position.x = edited.lights[1].position.x = 5; });
        QCOMPARE(document.baseScene().lights[0].position.x, 5.0);
        QCOMPARE(document.baseScene().lights[1].position.x, 1.0);
        QCOMPARE(document.scene().lights[1].position.x, 5.0);

        document.showCue(scene.cues[1].id);
        document.edit("Move", [](Scene& edited) { edited.lights[0].position.x = 7; });
        QCOMPARE(document.scene().lights[0].position.x, 7.0);
        QCOMPARE(sceneAfter(document.baseScene(), scene.cues[2].id).lights[0].position.x, 5.0);
    }
};

QTEST_MAIN(CueRuleTest)
#include "cue_rule_test.moc"
