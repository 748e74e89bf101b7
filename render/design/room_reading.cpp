#include "render/design/room_reading.h"

#include "render/trace/reading_notes.h"

namespace lampwright {

std::vector<const AreaReading*> RoomReading::parts() const
{
    std::vector<const AreaReading*> all{&workPlane, &walls, &ceiling, &cylindrical};
    for (const AreaReading& task : tasks)
        all.push_back(&task);
    return all;
}

bool RoomReading::settled() const
{
    return isGlareSettled &&
           std::ranges::all_of(parts(), [](const AreaReading* part) { return part->reading.settled(); });
}

std::vector<Figure> figuresOf(const RoomReading& reading)
{
    const RoomTarget& target = reading.target;
    std::vector<Figure> all = figuresOf(reading.workPlane.reading, {target.lux, target.uniformity});
    all.push_back({&figures::walls, reading.walls.reading.mean, target.walls});
    all.push_back({&figures::ceiling, reading.ceiling.reading.mean, target.ceiling});
    all.push_back({&figures::cylindrical, reading.cylindrical.reading.mean, target.cylindrical});
    if (reading.ugr)
        all.push_back({&figures::ugr, *reading.ugr, target.ugr});
    if (reading.watts)
        all.push_back({&figures::powerDensity, *reading.watts / reading.area, target.wattsPerM2});
    return all;
}

Verdict verdictOf(const RoomReading& reading)
{
    const auto isHeld = [](const AreaReading* part) { return hasTarget(part->meter); };
    if (!reading.target.ugr && !reading.target.wattsPerM2 && std::ranges::none_of(reading.parts(), isHeld))
        return Verdict::NoTarget;
    if (reading.workPlane.reading.isIncomplete)
        return Verdict::Incomplete;
    if (!reading.settled())
        return Verdict::Unsettled;
    if (!missesOf(reading).isEmpty())
        return Verdict::Fail;
    return reading.target.wattsPerM2 && !reading.watts ? Verdict::Incomplete : Verdict::Pass;
}

QStringList missesOf(const RoomReading& reading)
{
    QStringList misses;
    for (const Figure& figure : figuresOf(reading))
        if (!figure.meetsTarget())
            misses << QString(figure.kind->name) + " is " + figure.missText();
    for (const AreaReading& task : reading.tasks)
        for (const Figure& figure : figuresOf(task.reading, task.meter.target))
            if (!figure.meetsTarget())
                misses << task.meter.name + ": " + figure.kind->name + " is " + figure.missText();
    return misses;
}

QStringList notesOf(const RoomReading& reading)
{
    QStringList notes;
    for (const AreaReading* part : reading.parts())
        if (part->reading.unsettled > 0)
            notes << part->meter.name + " is not settled: " + whyUnsettled(part->reading);
    if (reading.hasDaylight)
        notes << "The lux includes daylight. Glare is as at night.";
    if (!reading.watts)
        notes << "A light here states no watts, so the power is not known.";
    if (reading.hasSmallSources && reading.ugr)
        notes << "For glare, a light that is under 50 cm² or states no size counts as 50 cm².";
    return notes;
}

} // namespace lampwright
