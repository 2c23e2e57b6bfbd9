package io.gale.nimbus;

import static java.util.stream.Collectors.toMap;

import io.gale.generated.Control;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.storm.thrift.ProcessFunction;
import org.apache.storm.thrift.TApplicationException;
import org.apache.storm.thrift.TBase;
import org.apache.storm.thrift.TException;
import org.apache.storm.thrift.TFieldIdEnum;
import org.apache.storm.thrift.TProcessor;
import org.apache.storm.thrift.TSerializable;
import org.apache.storm.thrift.protocol.TMessage;
import org.apache.storm.thrift.protocol.TMessageType;
import org.apache.storm.thrift.protocol.TProtocol;
import org.apache.storm.thrift.protocol.TProtocolException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Decodes a call, makes it and replies. Thrift's own processor logs every exception that a call does not declare as an
 * error, and most of those are ordinary refusals. This one logs only faults so. Thread-safe.
 */
final class CallProcessor implements TProcessor {
    private static final Logger LOG = LoggerFactory.getLogger(CallProcessor.class);

    private final Control.Iface service;
    private final Control.Processor<Control.Iface> generated;

    /** By call, the field ids of the arguments that it cannot do without. */
    private final Map<String, List<Integer>> required;

    CallProcessor(Control.Iface service) {
        this.service = service;
        generated = new Control.Processor<>(service);
        required = Stream.of(service.getClass().getMethods())
                .filter(method -> generated.getProcessMapView().containsKey(method.getName()))
                .collect(toMap(Method::getName, CallProcessor::requiredOf));
    }

    @Override
    public void process(TProtocol in, TProtocol out) throws TException {
        TMessage call = in.readMessageBegin();
        reply(call, answer(call.name, in), out);
    }

    /** Sends a call's result, or the exception in its place. */
    static void reply(TMessage call, TSerializable answer, TProtocol out) throws TException {
        byte type = answer instanceof TApplicationException ? TMessageType.EXCEPTION : TMessageType.REPLY;
        out.writeMessageBegin(new TMessage(call.name, type, call.seqid));
        answer.write(out);
        out.writeMessageEnd();
        out.getTransport().flush();
    }

    /** Throws if the bytes are not a call at all, which ends the connection. */
    @SuppressWarnings({"rawtypes", "unchecked"}) // Thrift's signatures have the raw TBase.
    private TSerializable answer(String name, TProtocol in) throws TException {
        ProcessFunction function = generated.getProcessMapView().get(name);
        if (function == null) {
            return new TApplicationException(
                    TApplicationException.UNKNOWN_METHOD, "Invalid method name: '" + name + "'");
        }
        TBase arguments = function.getEmptyArgsInstance();
        try {
            arguments.read(in);
        } catch (TProtocolException malformed) {
            return refuse(name, malformed);
        }
        try {
            requireArguments(name, arguments);
            return function.getResult(service, arguments);
        } catch (TException refusal) {
            return refuse(name, refusal);
        } catch (RuntimeException fault) {
            LOG.error("The call {} failed", name, fault);
            return new TApplicationException(
                    TApplicationException.INTERNAL_ERROR, "Nimbus failed in " + name + ". Its log says why.");
        }
    }

    private <F extends TFieldIdEnum> void requireArguments(String name, TBase<?, F> arguments) throws TException {
        for (int id : required.getOrDefault(name, List.of())) {
            F field = arguments.fieldForId(id);
            if (!arguments.isSet(field)) {
                throw new TException("The call " + name + " lacks its argument " + field.getFieldName() + ".");
            }
        }
    }

    private static TApplicationException refuse(String name, TException refusal) {
        LOG.debug("Refused {}: {}", name, refusal.getMessage());
        return Refusals.undeclared(refusal);
    }

    /** Every call numbers its arguments from 1. A number or a flag that is left out is zero or false. */
    private static List<Integer> requiredOf(Method method) {
        Parameter[] parameters = method.getParameters();
        return IntStream.range(0, parameters.length)
                .filter(i -> !parameters[i].getType().isPrimitive()
                        && !parameters[i].getAnnotatedType().isAnnotationPresent(Nullable.class))
                .mapToObj(i -> i + 1)
                .toList();
    }
}
