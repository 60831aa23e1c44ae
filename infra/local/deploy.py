"""Deploys what sam build made to moto, as far as moto can, and prints what it made as JSON.

Usage: deploy.py STACK [PARAMETER=VALUE ...], with AWS_ENDPOINT_URL on loopback.
"""

import ast
import io
import json
import os
import sys
import zipfile
from pathlib import Path
from typing import Any
from urllib.parse import urlparse

from boto3 import client
from samtranslator.parser.parser import Parser
from samtranslator.translator.translator import Translator
from samtranslator.yaml_helper import yaml_parse

Json = dict[str, Any]

ROOT = Path(__file__).resolve().parents[2]
BUILT = ROOT / ".aws-sam/build/template.yaml"
CODE_BUCKET = "twical-code"

# moto reports success and skips these. Every other resource must come to exist.
UNSUPPORTED = (
    "AWS::ApiGatewayV2::",
    "AWS::CloudWatch::Alarm",
    "AWS::Lambda::EventInvokeConfig",
    "AWS::S3::BucketPolicy",
    "AWS::SecretsManager::Secret",
)

# env.json needs names that stay the same from one deployment to the next.
NAME_PROPERTIES = {
    "AWS::DynamoDB::Table": "TableName",
    "AWS::Kinesis::Stream": "Name",
    "AWS::S3::Bucket": "BucketName",
}


def upload(template: Json, source: Json) -> None:
    """Does the work of sam package, which spends half a minute compressing the same binaries."""
    s3 = client("s3")
    s3.create_bucket(Bucket=CODE_BUCKET)
    uploaded = {item["Key"] for item in s3.list_objects_v2(Bucket=CODE_BUCKET).get("Contents", [])}
    for name, resource in template["Resources"].items():
        if resource["Type"] == "AWS::Serverless::Function":
            key = source[name]["Properties"]["CodeUri"]
            if key not in uploaded:
                archive = io.BytesIO()
                with zipfile.ZipFile(archive, "w") as files:
                    files.write(BUILT.parent / resource["Properties"]["CodeUri"] / "bootstrap", "bootstrap")
                s3.put_object(Bucket=CODE_BUCKET, Key=key, Body=archive.getvalue())
                uploaded.add(key)
            resource["Properties"]["CodeUri"] = f"s3://{CODE_BUCKET}/{key}"


def fit_to_moto(template: Json, stack: str) -> None:
    """Names the stores, and turns what moto cannot make into parameters, so that a Ref resolves."""
    for name, resource in list(template["Resources"].items()):
        kind, properties = resource["Type"], resource["Properties"]
        physical = f"{stack}-{name.lower()}"
        if kind in NAME_PROPERTIES:
            properties[NAME_PROPERTIES[kind]] = physical
        if kind == "AWS::SecretsManager::Secret":
            secrets = client("secretsmanager")
            value = secrets.get_random_password(**properties["GenerateSecretString"])["RandomPassword"]
            physical = secrets.create_secret(Name=physical, SecretString=value)["ARN"]
        if kind.startswith(UNSUPPORTED):
            del template["Resources"][name]
            template["Parameters"][name] = {"Type": "String", "Default": physical}


def evaluate(value: object, template: Json, parameters: dict[str, str]) -> object:
    """Evaluates a condition, or a property that depends on one."""
    if not isinstance(value, dict):
        return value
    ((function, argument),) = value.items()
    if function == "Ref":
        return parameters.get(argument, template["Parameters"][argument]["Default"])
    if function == "Condition":
        return evaluate(template["Conditions"][argument], template, parameters)
    if function == "Fn::If":
        return argument[1 if evaluate({"Condition": argument[0]}, template, parameters) else 2]
    terms = [evaluate(term, template, parameters) for term in argument]
    results = {"And": all(terms), "Or": any(terms), "Not": not terms[0], "Equals": terms[0] == terms[-1]}
    return results[function.removeprefix("Fn::")]


def routes(template: Json, parameters: dict[str, str]) -> Json:
    """Returns each of the API's routes, which moto cannot make, with its type of authorization."""
    return {
        route["Properties"]["RouteKey"]: evaluate(route["Properties"]["AuthorizationType"], template, parameters)
        for route in template["Resources"].values()
        if route["Type"] == "AWS::ApiGatewayV2::Route"
        and ("Condition" not in route or evaluate({"Condition": route["Condition"]}, template, parameters))
    }


def deploy(source: Json, stack: str, parameters: dict[str, str]) -> dict[str, Json]:
    """Creates the stack, and returns its resources by logical id."""
    built = yaml_parse(BUILT.read_text())
    upload(built, source)
    template = Translator({}, Parser()).translate(built, parameters)
    fit_to_moto(template, stack)
    cloudformation = client("cloudformation")
    cloudformation.create_stack(
        StackName=stack,
        TemplateBody=json.dumps(template),
        Parameters=[{"ParameterKey": k, "ParameterValue": v} for k, v in parameters.items()],
        Capabilities=["CAPABILITY_IAM"],
    )
    found = cloudformation.describe_stack_resources(StackName=stack)["StackResources"]
    made = {resource["LogicalResourceId"]: resource for resource in found if "LogicalResourceId" in resource}
    wanted = {name for name, resource in template["Resources"].items() if "Condition" not in resource}
    if missing := wanted - made.keys():
        sys.exit(f"moto did not make {sorted(missing)}")
    return made


def statements(document: str) -> list[Json]:
    """moto prints a policy that CloudFormation made as a Python value, not as JSON."""
    return [statement for statement in ast.literal_eval(document)["Statement"] if statement]


def describe_function(name: str) -> Json:
    """Reads back from moto all that is needed to run a function as Lambda would."""
    lambdas, iam, events = client("lambda"), client("iam"), client("events")
    function = lambdas.get_function_configuration(FunctionName=name)
    role = function["Role"].rpartition("/")[2]
    mappings = lambdas.list_event_source_mappings(FunctionName=name)["EventSourceMappings"]
    for mapping in mappings:
        # Or moto would try to run the function in Docker for each record.
        lambdas.delete_event_source_mapping(UUID=mapping["UUID"])
    return {
        "Variables": {key: str(value) for key, value in function["Environment"]["Variables"].items()},
        "Timeout": int(function["Timeout"]),
        "MemorySize": int(function["MemorySize"]),
        "Statements": [
            statement
            for policy in iam.list_role_policies(RoleName=role)["PolicyNames"]
            for statement in statements(iam.get_role_policy(RoleName=role, PolicyName=policy)["PolicyDocument"])
        ],
        "Mappings": [{key: m[key] for key in ("EventSourceArn", "StartingPosition")} for m in mappings],
        "ScheduledEvents": [
            target.get("Input", "{}")
            for rule in events.list_rule_names_by_target(TargetArn=function["FunctionArn"])["RuleNames"]
            for target in events.list_targets_by_rule(Rule=rule)["Targets"]
        ],
    }


def main() -> None:
    if urlparse(os.environ.get("AWS_ENDPOINT_URL", "")).hostname != "127.0.0.1" or len(sys.argv) < 2:
        sys.exit(__doc__)
    stack, *pairs = sys.argv[1:]
    parameters = dict(pair.split("=", 1) for pair in pairs)
    template = yaml_parse((ROOT / "template.yaml").read_text())
    source = template["Resources"]
    resources = deploy(source, stack, parameters)
    outputs = client("cloudformation").describe_stacks(StackName=stack)["Stacks"][0]["Outputs"]
    description = {
        "Outputs": {output["OutputKey"]: output["OutputValue"] for output in outputs},
        "Routes": routes(template, parameters),
        "Functions": {
            name: describe_function(resource["PhysicalResourceId"]) | {"CodeUri": source[name]["Properties"]["CodeUri"]}
            for name, resource in resources.items()
            if resource["ResourceType"] == "AWS::Lambda::Function"
        },
    }
    json.dump(description, sys.stdout, indent=2)


if __name__ == "__main__":
    main()
