package dev.lockstep.benchmarks.peer;

import dev.lockstep.benchmarks.driver.EngineTables;
import dev.lockstep.benchmarks.driver.Workload;
import java.util.ArrayList;
import java.util.List;

/** The four process models, written once for both BPMN engines. */
public final class Bpmn {
    public static final EngineTables TABLES = new EngineTables(
            "act_", "select count(*) from act_hi_procinst where end_time_ is not null and delete_reason_ is null");

    private final String delegateOwner;
    private final String asyncAttributes;

    private Bpmn(Class<?> delegateOwner, String asyncAttributes) {
        this.delegateOwner = delegateOwner.getName();
        this.asyncAttributes = asyncAttributes;
    }

    /** The vendor's namespace gets the prefix {@code x}; delegates are nested classes of the owner. */
    public static String models(String vendorNamespace, Class<?> delegateOwner, String asyncAttributes) {
        return new Bpmn(delegateOwner, asyncAttributes).definitions(vendorNamespace);
    }

    private String definitions(String vendorNamespace) {
        List<String> straight = new ArrayList<>();
        List<String> durable = new ArrayList<>();
        for (int i = 0; i < Workload.STEPS; i++) {
            straight.add(task("Increment", ""));
            durable.add(task(i == Workload.STEPS - 1 ? "InsertLast" : "Insert", asyncAttributes));
        }
        String message = catchEvent("<messageEventDefinition messageRef='go'/>");
        String timer = catchEvent("<timerEventDefinition><timeDate>${due}</timeDate></timerEventDefinition>");
        return "<definitions xmlns='http://www.omg.org/spec/BPMN/20100524/MODEL' xmlns:x='" + vendorNamespace
                + "' targetNamespace='bench'><message id='go' name='go'/>"
                + process(Workload.STRAIGHT, straight)
                + process(Workload.TWO_STEP, List.of(task("Insert", ""), message, task("Update", "")))
                + process(Workload.DURABLE_STEPS, durable)
                + process(Workload.TIMERS, List.of(timer, task("TimerFired", "")))
                + "</definitions>";
    }

    /** Element ids end in their position, which the insert step uses as its row number. */
    public static int position(String activityId) {
        return Integer.parseInt(activityId.substring(activityId.lastIndexOf('_') + 1));
    }

    public static String processOf(Workload workload) {
        return (workload.isDurableSteps() ? Workload.DURABLE_STEPS : workload).name();
    }

    private String task(String delegate, String attributes) {
        return "<serviceTask id='@' x:class='" + delegateOwner + "$" + delegate + "' " + attributes + "/>";
    }

    private static String catchEvent(String definition) {
        return "<intermediateCatchEvent id='@'>" + definition + "</intermediateCatchEvent>";
    }

    private static String process(Workload workload, List<String> body) {
        List<String> nodes = new ArrayList<>(body);
        nodes.add(0, "<startEvent id='@'/>");
        nodes.add("<endEvent id='@'/>");
        String name = workload.name();
        StringBuilder xml = new StringBuilder("<process id='" + name + "' isExecutable='true'>");
        for (int i = 0; i < nodes.size(); i++) {
            xml.append(nodes.get(i).replace("@", name + "_" + i));
            if (i > 0) {
                xml.append("<sequenceFlow id='%1$s_f%3$d' sourceRef='%1$s_%2$d' targetRef='%1$s_%3$d'/>"
                        .formatted(name, i - 1, i));
            }
        }
        return xml.append("</process>").toString();
    }
}
