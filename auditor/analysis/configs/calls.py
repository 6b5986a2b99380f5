"""Evaluate definitions of functions and classes, and calls."""

import ast
import re
from collections.abc import Callable
from dataclasses import replace

from auditor.analysis.configs.modules import ModuleEvaluator
from auditor.analysis.configs.statements import Activation, Definition, returned_value
from auditor.analysis.configs.values import (
    ExternalCall,
    Instance,
    Map,
    Place,
    ProjectClass,
    ProjectFunction,
    Seq,
    Slot,
    Unknown,
    Value,
    Variables,
    function_in,
    text_of,
)
from auditor.project import limits
from auditor.project.view import Project


class CallEvaluator(ModuleEvaluator):
    def __init__(self, project: Project, constants: Callable[[str], object] = lambda _: None) -> None:
        super().__init__(project, constants)
        self.entered: set[Place] = set()  # the calls that lead to a function of the project
        self.functions: dict[ast.AST, ProjectFunction] = {}  # all that were defined so far
        self.called: set[ast.AST] = set()
        self.latest_instances: dict[ProjectClass, Instance] = {}
        self._call_stack: list[ProjectFunction] = []

    def declare(self, node: Definition, scope: Variables) -> None:
        """Run an `import`, a `def` or a `class` statement."""
        if isinstance(node, ast.Import | ast.ImportFrom):
            self.import_names(node, scope)
            return
        place = self.place_of(node, scope)
        value: Value = self._define_class(node, scope) if isinstance(node, ast.ClassDef) else self.define(node, scope)
        for decorator in reversed(node.decorator_list):
            decorated = self.call_with(self.evaluate(decorator, scope), place, value)
            if not isinstance(value, ProjectClass):  # a class's decorator is taken to return the class
                value = decorated
        value.label = node.name
        self.bind(node.name, value, scope, place)

    def define(self, node: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda, scope: Variables) -> ProjectFunction:
        """Make a function, evaluating the defaults of its parameters."""
        signature = node.args
        # The defaults belong to the last of the positional parameters.
        positional = zip(reversed(_positional_parameters(signature)), reversed(signature.defaults), strict=False)
        keyword_only = zip(signature.kwonlyargs, signature.kw_defaults, strict=True)
        defaults = {}
        for parameter, default in (*positional, *keyword_only):
            if default:
                defaults[parameter.arg] = self.evaluate(default, scope)
        function = ProjectFunction(self.place_of(node, scope), node, scope, defaults)
        self.functions[node] = function
        return function

    def _define_class(self, node: ast.ClassDef, scope: Variables) -> ProjectClass:
        members = Variables(scope.place, created_under=self.path_condition, parent=scope)
        bases = [self.evaluate(base, scope) for base in node.bases]
        made = ProjectClass(self.place_of(node, scope), node, bases, members)
        with self.assuming():
            self.run(node.body, Activation(members))
        for statement in node.body:
            if method := self.functions.get(statement):
                method.owner = made
                method.scope = scope  # a method does not see the class's members as variables
        return made

    def call_with(self, callee: Value, place: Place, *arguments: Value) -> Value:
        """Make a call with positional arguments alone."""
        return self.call(callee, Seq(place, [Slot(argument, place) for argument in arguments]), Map(place), place)

    def call(self, callee: Value, arguments: Seq, keywords: Map, place: Place) -> Value:
        """Follow a call into the project's code or a modelled function. Any other is recorded as an `ExternalCall`."""
        match callee:
            case ProjectClass():
                return self._construct(callee, arguments, keywords, place)
            case ExternalCall(name="functools.partial") if callee.arguments.slots:
                wrapped, *first_arguments = callee.arguments.slots
                all_keywords = replace(keywords, slots={**callee.keywords.slots, **keywords.slots})
                return self.call(wrapped.value, Seq(place, [*first_arguments, *arguments.slots]), all_keywords, place)
            case ExternalCall(name="functools.wraps") if arguments.slots:
                return arguments.items[0]
        if function := function_in(callee):
            self.entered.add(place)
            if not self._can_follow(function):
                return Unknown(place)
            return self.run_function(function, arguments, keywords, place)
        if not isinstance(callee, Unknown):
            return Unknown(place)
        result = self._modelled_call(callee, arguments, keywords, place)
        return result or self._external_call(callee, arguments, keywords, place)

    def _can_follow(self, function: ProjectFunction) -> bool:
        """False for a recursive call, and past the limits on depth and steps."""
        recursive = any(caller.node is function.node for caller in self._call_stack)
        too_deep = len(self._call_stack) >= limits.CONFIG_CALL_DEPTH
        return not (recursive or too_deep or self.budget.past_soft_limit)

    def _modelled_call(self, callee: Unknown, arguments: Seq, keywords: Map, place: Place) -> Value | None:
        """The result of a function or method from outside the project. None for one that is not modelled."""
        values = [self.on_this_path(item) for item in arguments.items]
        match callee.name, values:
            case "super", _ if parent := self._super():
                return parent
            case "dataclasses.field" | "pydantic.Field", _:
                factory = keywords.get("default_factory")
                return self.call_with(factory, place) if factory else keywords.get("default")
            case "getattr", [owner, name] if attribute_name := text_of(name):
                return self.attribute(owner, attribute_name, place)
            case "map", [function, items]:
                results = self.new_seq(place)
                self.iterate(items, lambda item: self.add(results, self.call_with(function, place, item), place))
                return results
        if callee.owner and (result := self.method_call(callee.owner, callee.last_name, values, keywords, place)):
            return result
        constant = self.known_constant(f"{callee.name}()", place)
        return constant or self.library_call(callee.name, values, keywords, place)

    def _super(self) -> Instance | None:
        """`super()`: the running method's `self`, seen as an instance of its class's bases alone."""
        method = self._call_stack[-1] if self._call_stack else None
        if method and method.owner and isinstance(method.receiver, Instance):
            return replace(method.receiver, ancestors=method.owner.ancestors()[1:])
        return None

    def _external_call(self, callee: Unknown, arguments: Seq, keywords: Map, place: Place) -> ExternalCall:
        """Record a call that is not followed, with its arguments as they are now."""
        given, named = self.snapshot(arguments), self.snapshot(keywords)
        assert isinstance(given, Seq) and isinstance(named, Map)
        made = ExternalCall(place, callee.expression, callee.owner, arguments=given, keywords=named)
        self.observed.made.append(made)
        return made

    def _construct(self, kind: ProjectClass, arguments: Seq, keywords: Map, place: Place) -> Instance:
        """Make an instance of one of the project's classes, and initialise it."""
        instance = Instance(place, kind.ancestors(), Map(place, created_under=self.path_condition))
        self.latest_instances[kind] = instance
        initialiser = self.inherited(instance, "__init__", place)
        if initialiser:
            self.call(initialiser, arguments, keywords, place)
        if not function_in(initialiser):
            # A data class, or a model from a library: the arguments are its fields.
            instance.attributes.slots.update(zip(_field_names(kind.node), arguments.slots, strict=False))
            instance.attributes.slots.update(keywords.slots)
            if post_init := self.inherited(instance, "__post_init__", place):
                self.call_with(post_init, place)
        return instance

    def run_function(self, function: ProjectFunction, arguments: Seq, keywords: Map, place: Place) -> Value:
        """Run the function's body and give its result. An object that it builds is labelled with the call."""
        node = function.node
        self.called.add(node)
        activation = Activation(self._bind_parameters(function, arguments, keywords))
        made_before = len(self.observed.made)
        callers_limit = self.budget.soft_limit
        if len(self._call_stack) > 1:  # so that one costly helper does not use up what its callers need
            self.budget.soft_limit = min(callers_limit, self.budget.spent + limits.CONFIG_STEPS_PER_HELPER)
        self._call_stack.append(function)
        try:
            with self.assuming():
                if isinstance(node, ast.Lambda):
                    return self.evaluate(node.body, activation.scope)
                jumped_away = self.run(node.body, activation)
        finally:
            self._call_stack.pop()
            self.budget.soft_limit = callers_limit
        result = returned_value(activation, jumped_away, place)
        built_here = isinstance(result, ExternalCall) and result in self.observed.made[made_before:]
        if built_here or isinstance(result, Instance):
            result.label = _call_label(function, arguments)
        return result

    def _bind_parameters(self, function: ProjectFunction, arguments: Seq, keywords: Map) -> Variables:
        """The variables with which a call starts. A parameter with no argument and no default is unknown."""
        signature = function.node.args
        scope = Variables(function.scope.place, created_under=self.path_condition, parent=function.scope)
        given = list(arguments.slots)
        if function.receiver:
            given.insert(0, Slot(function.receiver, function.place))
        positional = _positional_parameters(signature)
        for parameter, slot in zip(positional, given, strict=False):
            scope.slots[parameter.arg] = slot
        for parameter in (*positional, *signature.kwonlyargs):
            if parameter.arg not in scope.slots:
                scope.slots[parameter.arg] = self._keyword_or_default(function, parameter, keywords)

        # A function that nothing calls is entered at its own place, and its real callers may pass anything.
        caller_unknown = keywords.place is function.place
        if signature.kwarg:
            place = self.place_of(signature.kwarg, scope)
            extra_keywords = {name: slot for name, slot in keywords.slots.items() if name not in scope.slots}
            rest = Unknown(place) if caller_unknown else keywords.rest
            scope.slots[signature.kwarg.arg] = Slot(Map(place, extra_keywords, self.path_condition, rest), place)
        if signature.vararg:
            place = self.place_of(signature.vararg, scope)
            extra = [Slot(Unknown(place), place)] if caller_unknown else given[len(positional) :]
            scope.slots[signature.vararg.arg] = Slot(Seq(place, extra, self.path_condition), place)
        return scope

    def _keyword_or_default(self, function: ProjectFunction, parameter: ast.arg, keywords: Map) -> Slot:
        """The value of a parameter that got no positional argument."""
        place = self.place_of(parameter, function.scope)
        default = function.defaults.get(parameter.arg)
        # `**unknown` among the arguments may override any default.
        fallback = default if default and not keywords.rest else Unknown(place)
        return Slot(self.look_up(keywords, parameter.arg, lambda: fallback), place)


def _positional_parameters(signature: ast.arguments) -> list[ast.arg]:
    return [*signature.posonlyargs, *signature.args]


def _field_names(node: ast.ClassDef) -> list[str]:
    """The annotated names in a class's body, which are a data class's fields in their order."""
    targets = [statement.target for statement in node.body if isinstance(statement, ast.AnnAssign)]
    return [target.id for target in targets if isinstance(target, ast.Name)]


def _call_label(function: ProjectFunction, arguments: Seq) -> str:
    """Such as `make_config('strict')`. Only arguments that are short words are shown: others may be secrets."""
    texts = [text_of(argument) for argument in arguments.items]
    words = [repr(text) for text in texts if text and re.fullmatch(r"[\w.-]{1,24}", text)]
    return f"{function.name}({', '.join(words)})"
