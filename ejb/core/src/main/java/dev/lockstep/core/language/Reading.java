package dev.lockstep.core.language;

import dev.lockstep.core.interpreter.Step;
import dev.lockstep.core.tables.TableUse;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What is gathered while one definition is read. */
final class Reading {
    final Problems problems = new Problems();
    final List<Reference> references = new ArrayList<>();
    final List<TableUse> tableUses = new ArrayList<>();
    final Map<String, Step> byPath = new HashMap<>();
    final Map<String, Integer> idLines = new HashMap<>();
    int steps;
}
