package dev.lockstep.it.beans;

import dev.lockstep.api.StepContext;
import jakarta.annotation.Resource;
import jakarta.ejb.SessionContext;
import jakarta.ejb.Stateless;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.util.Map;
import java.util.TreeMap;
import org.jboss.logging.MDC;

@Stateless
@TransactionAttribute(TransactionAttributeType.SUPPORTS)
public class Witness {
    @Resource
    SessionContext session;

    @Resource
    TransactionSynchronizationRegistry transaction;

    public Map<String, Object> look(StepContext step) {
        Map<String, Object> seen = new TreeMap<>();
        seen.put("caller", session.getCallerPrincipal().getName());
        seen.put("transaction", transaction.getTransactionKey() != null);
        seen.put("logged", MDC.get("lockstep.instance"));
        seen.put("stray", MDC.get("stray"));
        seen.put("tenant", Workers.Tenant.current.get());
        seen.put("property", step.properties().get("tenant"));
        MDC.put("stray", "left by a task");
        return seen;
    }
}
