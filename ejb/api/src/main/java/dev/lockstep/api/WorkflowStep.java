package dev.lockstep.api;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Lets workflows {@code call} a public method of a stateless or singleton EJB, or of a CDI bean.
 *
 * <p>The step's {@code with} binds to the method's one parameter, or by name to several, and its result goes to
 * {@code into}. It may also take a {@link StepContext}. A method that returns a
 * {@link java.util.concurrent.CompletionStage} is asynchronous.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface WorkflowStep {

    /** The name that workflows call, unique among all deployed archives. */
    String value();

    /**
     * Whether the method's work commits with the workflow's progress. Say false for work that cannot be rolled back:
     * it then runs outside any transaction, at least once.
     */
    boolean transactional() default true;

    /**
     * Whether the call may share a commit with other instances' turns, which is faster under load. Say true only if
     * the method does not mind seeing their uncommitted work, or holding its locks until they end.
     */
    boolean shared() default false;
}
