package dev.lockstep.core.steps;

import dev.lockstep.core.language.StepKind;
import java.util.List;

/** Every kind of step. */
public final class Steps {
    public static final List<StepKind> ALL = List.of(
            SetStep.KIND,
            LogStep.KIND,
            SequenceStep.KIND,
            IfStep.KIND,
            SwitchStep.KIND,
            WhileStep.KIND,
            WhileStep.BODY_FIRST,
            ForEachStep.KIND,
            ParallelStep.KIND,
            PickStep.KIND,
            StateMachineStep.KIND,
            Delay.KIND,
            Receive.KIND,
            SignalStep.KIND,
            SendStep.KIND,
            RequestStep.KIND,
            CallStep.KIND,
            Http.KIND,
            RunStep.KIND,
            Task.KIND,
            GetStep.KIND,
            FindStep.KIND,
            CreateStep.KIND,
            UpdateStep.KIND,
            DeleteStep.KIND,
            SqlStep.KIND,
            TransactionStep.KIND,
            NoPersistStep.KIND,
            PersistStep.KIND,
            TryStep.KIND,
            ThrowStep.KIND,
            RethrowStep.KIND,
            CompensateStep.KIND,
            EndStep.EXIT,
            EndStep.CANCEL,
            EndStep.TERMINATE);

    public static final List<StepKind> PICK_BRANCHES = PickStep.BRANCHES;

    private Steps() {}
}
