package dev.lockstep.api.spi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.api.StepContext;
import dev.lockstep.api.WorkflowStep;
import jakarta.ejb.Asynchronous;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.ejb.TransactionManagement;
import jakarta.ejb.TransactionManagementType;
import jakarta.inject.Named;
import jakarta.transaction.Transactional;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

class StepRulesTest {
    static class Base {
        @WorkflowStep("a")
        public void inherited() {}
    }

    @TransactionAttribute(TransactionAttributeType.SUPPORTS)
    static class Supporting extends Base {
        @WorkflowStep("a")
        public void byClass() {}

        @WorkflowStep("a")
        @TransactionAttribute(TransactionAttributeType.MANDATORY)
        public void byMethod() {}

        @WorkflowStep(value = "a", transactional = false)
        public void optedOut() {}

        @WorkflowStep(value = "a", transactional = false)
        @TransactionAttribute(TransactionAttributeType.MANDATORY)
        public void contradictory() {}
    }

    @TransactionManagement(TransactionManagementType.BEAN)
    static class Managing {
        @WorkflowStep("a")
        public void joining() {}

        @WorkflowStep(value = "a", transactional = false)
        public void optedOut() {}
    }

    static class Odd {
        @WorkflowStep("a")
        @Transactional(Transactional.TxType.REQUIRES_NEW)
        public void apart() {}

        @WorkflowStep("a")
        void hidden() {}

        @WorkflowStep("a")
        public void twoContexts(StepContext one, StepContext two) {}

        @WorkflowStep("a")
        public void sameNames(int x, @Named("x") int y) {}

        @WorkflowStep("a")
        public Future<String> blocking() {
            return null;
        }

        @WorkflowStep("a")
        @Asynchronous
        public void detached() {}

        @WorkflowStep(" ")
        public void nameless() {}
    }

    @Test
    void anEjbMustJoinTheTransactionOrSayThatItDoesNot() {
        assertThat(problems(Supporting.class, "byClass", true))
                .singleElement()
                .asString()
                .contains("SUPPORTS");
        assertThat(problems(Supporting.class, "contradictory", true))
                .singleElement()
                .asString()
                .contains("MANDATORY");
        assertThat(problems(Supporting.class, "byMethod", true)).isEmpty();
        assertThat(problems(Supporting.class, "optedOut", true)).isEmpty();
        assertThat(problems(Supporting.class, "inherited", true)).isEmpty();
    }

    @Test
    void beanManagedTransactionsAreOnlyForStepsThatAreNotTransactional() {
        assertThat(problems(Managing.class, "joining", true))
                .singleElement()
                .asString()
                .contains("manages its own");
        assertThat(problems(Managing.class, "optedOut", true)).isEmpty();
    }

    @Test
    void aCdiBeanMayNotLeaveTheTransactionEither() {
        assertThat(problems(Odd.class, "apart", false))
                .singleElement()
                .asString()
                .contains("REQUIRES_NEW");
    }

    @Test
    void aMethodThatCannotBeCalledAsAStepIsRefusedWithTheMend() {
        assertThat(problems(Odd.class, "hidden", true))
                .singleElement()
                .asString()
                .contains("Make it public");
        assertThat(problems(Odd.class, "twoContexts", true))
                .singleElement()
                .asString()
                .contains("Keep one");
        assertThat(problems(Odd.class, "sameNames", true))
                .singleElement()
                .asString()
                .contains("Rename one");
        assertThat(problems(Odd.class, "blocking", true))
                .singleElement()
                .asString()
                .contains("CompletionStage");
        assertThat(problems(Odd.class, "detached", true))
                .singleElement()
                .asString()
                .contains("@Asynchronous");
        assertThat(problems(Odd.class, "nameless", true))
                .singleElement()
                .asString()
                .contains("Give the name");
    }

    private static List<String> problems(Class<?> bean, String name, boolean ejb) {
        Method method = Arrays.stream(bean.getDeclaredMethods())
                .filter(candidate -> candidate.getName().equals(name) && !candidate.isBridge())
                .findFirst()
                .orElse(Base.class.getDeclaredMethods()[0]);
        return StepRules.problems(method.getAnnotation(WorkflowStep.class), bean, method, ejb);
    }
}
