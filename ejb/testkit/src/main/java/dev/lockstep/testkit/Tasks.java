package dev.lockstep.testkit;

import dev.lockstep.core.interpreter.Wait;
import dev.lockstep.core.values.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** People's tasks, and who may answer them. */
final class Tasks {
    private final World world;
    private final List<TestTask> offered = new ArrayList<>();
    private final Map<String, Set<String>> groups = new HashMap<>();

    Tasks(World world) {
        this.world = world;
    }

    void addGroup(String name, List<String> members) {
        groups.computeIfAbsent(name, key -> new HashSet<>()).addAll(members);
    }

    void offer(Row row, Wait.Task wait) {
        world.journal.append(offered, new TestTask(world, row, wait));
    }

    List<TestTask> open() {
        return offered.stream().filter(this::isOpen).toList();
    }

    void complete(TestTask task, String user, Map<String, @Nullable Object> given) {
        if (!isOpen(task)) {
            throw new Refused("The " + task + " has been answered or withdrawn.");
        }
        if (task.wait.exclude().contains(user)) {
            throw new Refused("'" + user + "' is excluded from the " + task + ".");
        }
        String assignee = task.assignee();
        String group = task.group();
        boolean inGroup = group != null && groups.getOrDefault(group, Set.of()).contains(user);
        if (!user.equals(assignee) && !inGroup && (assignee != null || group != null)) {
            throw new Refused("The " + task + " is not for '" + user + "'."
                    + (group == null
                            ? ""
                            : " Name the members of its group with engine.group(\"" + group
                                    + "\", ...), or under a scenario's 'groups'."));
        }
        Map<String, @Nullable Object> answer =
                new LinkedHashMap<>(task.wait.form().accept(given));
        answer.put("by", user);
        answer.put("at", world.agenda.now());
        world.post.answer(task.row, task.wait.id(), Values.map(answer));
    }

    private boolean isOpen(TestTask task) {
        return world.post.awaitsAnswer(task.row, task.wait.id());
    }
}
