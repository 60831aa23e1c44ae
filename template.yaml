AWSTemplateFormatVersion: "2010-09-09"
Transform: AWS::Serverless-2016-10-31
Description: twical, a calendar of significant events from a stream of posts

Parameters:
  Access:
    Description: >-
      Who may read the API. iam: callers who sign with AWS credentials. token: whoever has the
      stack's secret token. public: everyone, and posts' text is left out.
    Type: String
    AllowedValues: [iam, token, public]
    Default: iam
  AllowEdits:
    Description: >-
      Let the API take corrections. With iam, from callers who may invoke its PATCH route;
      otherwise from whoever has the stack's write token.
    Type: String
    AllowedValues: ["false", "true"]
    Default: "false"
  Shards:
    Description: Kinesis shards. Each takes 1,000 records or 1 MB a second.
    Type: Number
    MinValue: 1
    Default: 1
  Partitions:
    Description: Queues in which the posts of a new store wait to be folded. Later, twical repartition changes their number.
    Type: Number
    AllowedValues: [1, 2, 4, 8]
    Default: 1
  FoldMemory:
    Description: Megabytes for the fold function. More of it caches more posts, and adds CPU.
    Type: Number
    MinValue: 512
    MaxValue: 10240
    Default: 2048
  FoldMinutes:
    Description: Minutes between folds. Fewer make the calendar fresher, and cost more.
    Type: Number
    MinValue: 2
    MaxValue: 10
    Default: 4
  Zone:
    Description: Time zone of posts that carry none, such as America/New_York. Empty is UTC-6 for English, else India.
    Type: String
    AllowedPattern: "[A-Za-z0-9_+/-]*"
    Default: ""
  DayFirst:
    Description: Read 3/4 as 3 April.
    Type: String
    AllowedValues: ["false", "true"]
    Default: "false"
  RetentionDays:
    Description: Days for which a post is kept after both its arrival and the day that it names. 0 keeps every post.
    Type: Number
    MinValue: 0
    Default: 90
  LogRetentionDays:
    Description: Days to keep logs.
    Type: Number
    AllowedValues: [1, 3, 7, 14, 30, 90, 365]
    Default: 30
  RequestsPerSecond:
    Description: The rate past which the API answers 429.
    Type: Number
    MinValue: 1
    Default: 50
  CollectBluesky:
    Description: Fill the stream from Bluesky's public feed.
    Type: String
    AllowedValues: ["false", "true"]
    Default: "false"
  BlueskyMatch:
    Description: Words with commas between. The collector keeps only posts that have one. Empty keeps all.
    Type: String
    Default: ""
  AlarmEmail:
    Description: Address to send alarms to. Empty for none.
    Type: String
    Default: ""
  AlertEmail:
    Description: Address to send the calendar's alerts to. Empty for none.
    Type: String
    Default: ""
  CreateDashboard:
    Description: Make a CloudWatch dashboard, which costs $3 a month in an account that already has three.
    Type: String
    AllowedValues: ["false", "true"]
    Default: "false"

Conditions:
  IsPublic: !Equals [!Ref Access, public]
  UsesToken: !Equals [!Ref Access, token]
  SkipsIam: !Or [!Condition IsPublic, !Condition UsesToken]
  Edits: !Equals [!Ref AllowEdits, "true"]
  EditsByIam: !And [!Condition Edits, !Not [!Condition SkipsIam]]
  EditsByToken: !And [!Condition Edits, !Condition SkipsIam]
  Collects: !Equals [!Ref CollectBluesky, "true"]
  SendsEmail: !Not [!Equals [!Ref AlarmEmail, ""]]
  EmailsAlerts: !Not [!Equals [!Ref AlertEmail, ""]]
  HasDashboard: !Equals [!Ref CreateDashboard, "true"]

Globals:
  Function:
    Runtime: provided.al2023
    Architectures: [arm64]
    Handler: bootstrap
    LoggingConfig: {LogFormat: JSON, LogGroup: !Ref FunctionLogs}
    Environment:
      Variables:
        TWICAL_STACK: !Ref AWS::StackName
        TWICAL_TABLE: !Ref Table
        TWICAL_BUCKET: !Ref Bucket
        TWICAL_PARTITIONS: !Ref Partitions
        TWICAL_RETENTION_DAYS: !Ref RetentionDays
        TWICAL_ZONE: !Ref Zone
        AWS_ENDPOINT_URL: "" # sam local can set only a variable that is declared

Resources:
  # The API. It stands before the functions because sam local start-api looks for routes only in
  # the first kind of resource that it meets, and is spelled out because SAM's own HttpApi cannot
  # switch its authorizer by a parameter.

  Api:
    Type: AWS::ApiGatewayV2::Api
    Properties:
      Name: !Ref AWS::StackName
      ProtocolType: HTTP

  ApiIntegration:
    Type: AWS::ApiGatewayV2::Integration
    Properties:
      ApiId: !Ref Api
      IntegrationType: AWS_PROXY
      IntegrationUri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${ApiFunction.Arn}/invocations
      PayloadFormatVersion: "2.0"

  ApiRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId: !Ref Api
      RouteKey: $default
      AuthorizationType: !If [SkipsIam, NONE, AWS_IAM]
      Target: !Sub integrations/${ApiIntegration}

  # A route of its own, so that IAM can grant it apart. The function takes no correction by another.
  ApiEditRoute:
    Type: AWS::ApiGatewayV2::Route
    Condition: EditsByIam
    Properties:
      ApiId: !Ref Api
      RouteKey: PATCH /v1/events/{id}
      AuthorizationType: AWS_IAM
      Target: !Sub integrations/${ApiIntegration}

  ApiStage:
    Type: AWS::ApiGatewayV2::Stage
    Properties:
      ApiId: !Ref Api
      StageName: $default
      AutoDeploy: true
      DefaultRouteSettings:
        ThrottlingRateLimit: !Ref RequestsPerSecond
        ThrottlingBurstLimit: !Ref RequestsPerSecond
      AccessLogSettings:
        DestinationArn: !GetAtt AccessLogs.Arn
        # No header and no query string, since either may hold the token.
        Format: >-
          {"time": "$context.requestTime", "requestId": "$context.requestId", "method": "$context.httpMethod",
          "path": "$context.path", "status": "$context.status", "bytes": "$context.responseLength",
          "ms": "$context.responseLatency", "caller": "$context.identity.userArn"}

  ApiMayInvoke:
    Type: AWS::Lambda::Permission
    Properties:
      Action: lambda:InvokeFunction
      FunctionName: !Ref ApiFunction
      Principal: apigateway.amazonaws.com
      SourceArn: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${Api}/*

  # Made here, since a parameter would stay in shell histories and samconfig.toml.
  ApiToken:
    Type: AWS::SecretsManager::Secret
    Condition: UsesToken
    Properties:
      Description: !Sub The token that reads the API of ${AWS::StackName}
      GenerateSecretString: {PasswordLength: 40, ExcludePunctuation: true}

  ApiWriteToken:
    Type: AWS::SecretsManager::Secret
    Condition: EditsByToken
    Properties:
      Description: !Sub The token that corrects the calendar of ${AWS::StackName}
      GenerateSecretString: {PasswordLength: 40, ExcludePunctuation: true}

  AlertTopic:
    Type: AWS::SNS::Topic
    Properties:
      Subscription: !If [EmailsAlerts, [{Protocol: email, Endpoint: !Ref AlertEmail}], !Ref AWS::NoValue]

  # The data. Neither the table nor the buckets keep old versions, or deleted posts' text would stay.

  Stream:
    Type: AWS::Kinesis::Stream
    Properties:
      StreamModeDetails: {StreamMode: PROVISIONED}
      ShardCount: !Ref Shards
      RetentionPeriodHours: 24
      StreamEncryption: {EncryptionType: KMS, KeyId: alias/aws/kinesis}

  Table:
    Type: AWS::DynamoDB::Table
    DeletionPolicy: Retain
    UpdateReplacePolicy: Retain
    Properties:
      BillingMode: PAY_PER_REQUEST
      AttributeDefinitions: [{AttributeName: pk, AttributeType: S}, {AttributeName: sk, AttributeType: S}]
      KeySchema: [{AttributeName: pk, KeyType: HASH}, {AttributeName: sk, KeyType: RANGE}]
      SSESpecification: {SSEEnabled: true}

  Bucket:
    Type: AWS::S3::Bucket
    DeletionPolicy: Retain
    UpdateReplacePolicy: Retain
    Properties:
      BucketEncryption:
        ServerSideEncryptionConfiguration: [{ServerSideEncryptionByDefault: {SSEAlgorithm: AES256}}]
      PublicAccessBlockConfiguration:
        {BlockPublicAcls: true, BlockPublicPolicy: true, IgnorePublicAcls: true, RestrictPublicBuckets: true}

  BucketNeedsTls:
    Type: AWS::S3::BucketPolicy
    DeletionPolicy: Retain
    UpdateReplacePolicy: Retain
    Properties:
      Bucket: !Ref Bucket
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Deny
            Principal: "*"
            Action: s3:*
            Resource: [!GetAtt Bucket.Arn, !Sub "${Bucket.Arn}/*"]
            Condition: {Bool: {aws:SecureTransport: "false"}}

  FailedBatches:
    Type: AWS::S3::Bucket
    DeletionPolicy: Retain
    UpdateReplacePolicy: Retain
    Properties:
      BucketEncryption:
        ServerSideEncryptionConfiguration: [{ServerSideEncryptionByDefault: {SSEAlgorithm: AES256}}]
      PublicAccessBlockConfiguration:
        {BlockPublicAcls: true, BlockPublicPolicy: true, IgnorePublicAcls: true, RestrictPublicBuckets: true}
      LifecycleConfiguration:
        Rules: [{Status: Enabled, ExpirationInDays: 14}] # a batch holds posts' text

  FailedBatchesNeedsTls:
    Type: AWS::S3::BucketPolicy
    DeletionPolicy: Retain
    UpdateReplacePolicy: Retain
    Properties:
      Bucket: !Ref FailedBatches
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Deny
            Principal: "*"
            Action: s3:*
            Resource: [!GetAtt FailedBatches.Arn, !Sub "${FailedBatches.Arn}/*"]
            Condition: {Bool: {aws:SecureTransport: "false"}}

  # The functions.

  IngestFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: go1.x}
    Properties:
      CodeUri: functions/ingest
      Role: !GetAtt IngestRole.Arn
      MemorySize: 1024
      Timeout: 60
      Environment:
        Variables:
          TWICAL_DAY_FIRST: !Ref DayFirst
      Events:
        Posts:
          Type: Kinesis
          Properties:
            Stream: !GetAtt Stream.Arn
            StartingPosition: TRIM_HORIZON
            BatchSize: 5000
            MaximumBatchingWindowInSeconds: 20
            # Ingest skips a bad record, so a batch fails only when the store does, and halving it cannot
            # help. It is tried again for 12 hours, and set aside well before the stream would drop it.
            BisectBatchOnFunctionError: false
            MaximumRetryAttempts: -1
            MaximumRecordAgeInSeconds: 43200
            DestinationConfig: {OnFailure: {Destination: !GetAtt FailedBatches.Arn}}
            MetricsConfig: {Metrics: [EventCount]}

  # A run that finds another under way returns at once. A failed run is not retried: the next does its work.
  FoldFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: go1.x}
    Properties:
      CodeUri: functions/fold
      Role: !GetAtt FoldRole.Arn
      MemorySize: !Ref FoldMemory
      Timeout: 600
      EventInvokeConfig: {MaximumRetryAttempts: 0, MaximumEventAgeInSeconds: 120}
      Events: {Periodic: {Type: Schedule, Properties: {Schedule: !Sub "rate(${FoldMinutes} minutes)"}}}

  TypesFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: go1.x}
    Properties:
      CodeUri: functions/types
      Role: !GetAtt TypesRole.Arn
      MemorySize: 1769
      Timeout: 900
      EventInvokeConfig: {MaximumRetryAttempts: 0}
      Events: {Periodic: {Type: Schedule, Properties: {Schedule: rate(1 day)}}}

  ApiFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: go1.x}
    Properties:
      CodeUri: functions/api
      Role: !GetAtt ApiRole.Arn
      MemorySize: 1024
      Timeout: 25
      Environment:
        Variables:
          TWICAL_ACCESS: !Ref Access
          TWICAL_TOKEN_SECRET: !If [UsesToken, !Ref ApiToken, ""]
          TWICAL_WRITE_TOKEN_SECRET: !If [EditsByToken, !Ref ApiWriteToken, ""]

  AlertsFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: go1.x}
    Properties:
      CodeUri: functions/alerts
      Role: !GetAtt AlertsRole.Arn
      MemorySize: 256
      Timeout: 55
      Environment:
        Variables:
          TWICAL_ALERT_TOPIC: !Ref AlertTopic
      EventInvokeConfig: {MaximumRetryAttempts: 0, MaximumEventAgeInSeconds: 60}
      Events: {Minute: {Type: Schedule, Properties: {Schedule: rate(1 minute)}}}

  CollectFunction:
    Type: AWS::Serverless::Function
    Condition: Collects
    Metadata: {BuildMethod: go1.x}
    Properties:
      CodeUri: functions/collect
      Role: !GetAtt CollectRole.Arn
      MemorySize: 256
      Timeout: 55
      Environment:
        Variables:
          TWICAL_STREAM: !Ref Stream
          TWICAL_MATCH: !Ref BlueskyMatch
          TWICAL_BLUESKY_URL: "" # empty for Bluesky's own Jetstream
      EventInvokeConfig: {MaximumRetryAttempts: 0, MaximumEventAgeInSeconds: 60}
      Events: {Minute: {Type: Schedule, Properties: {Schedule: rate(1 minute)}}}

  # The functions' rights. The roles that SAM would make may read every stream and write every log.

  WriteLogs:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement: [{Effect: Allow, Action: [logs:CreateLogStream, logs:PutLogEvents], Resource: !GetAtt FunctionLogs.Arn}]

  IngestRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement: [{Effect: Allow, Action: sts:AssumeRole, Principal: {Service: lambda.amazonaws.com}}]
      ManagedPolicyArns: [!Ref WriteLogs]
      Policies:
        - PolicyName: ingest
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [dynamodb:BatchGetItem, dynamodb:PutItem]
                Resource: !GetAtt Table.Arn
                Condition: {ForAllValues:StringLike: {dynamodb:LeadingKeys: [delta/*, settings]}}
              - Effect: Allow
                Action: s3:PutObject
                Resource: !Sub ${Bucket.Arn}/text/*
              - Sid: LambdaReadsTheStream
                Effect: Allow
                Action:
                  - kinesis:DescribeStream
                  - kinesis:DescribeStreamSummary
                  - kinesis:GetRecords
                  - kinesis:GetShardIterator
                  - kinesis:ListShards
                Resource: !GetAtt Stream.Arn
              - Sid: LambdaKeepsFailedBatches
                Effect: Allow
                Action: [s3:ListBucket, s3:PutObject]
                Resource: [!GetAtt FailedBatches.Arn, !Sub "${FailedBatches.Arn}/*"]
                Condition: {StringEquals: {s3:ResourceAccount: !Ref AWS::AccountId}}

  FoldRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement: [{Effect: Allow, Action: sts:AssumeRole, Principal: {Service: lambda.amazonaws.com}}]
      ManagedPolicyArns: [!Ref WriteLogs]
      Policies:
        - PolicyName: fold
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [dynamodb:BatchGetItem, dynamodb:BatchWriteItem, dynamodb:PutItem, dynamodb:Query]
                Resource: !GetAtt Table.Arn
                Condition: {ForAllValues:StringLike: {dynamodb:LeadingKeys: [delta/*, lease, settings]}}
              - Effect: Allow
                Action: [s3:DeleteObject, s3:GetObject, s3:PutObject]
                Resource: [!Sub "${Bucket.Arn}/ledger/*", !Sub "${Bucket.Arn}/calendar/*", !Sub "${Bucket.Arn}/types/*"]
              - Effect: Allow
                Action: [s3:DeleteObject, s3:GetObject]
                Resource: !Sub ${Bucket.Arn}/text/*
              - Sid: MigratesTheVersion1Table
                Effect: Allow
                Action: [dynamodb:BatchGetItem, dynamodb:BatchWriteItem, dynamodb:PutItem, dynamodb:Query]
                Resource: !GetAtt Table.Arn
                Condition: {ForAllValues:StringLike: {dynamodb:LeadingKeys: [calendar/*, cursor]}}
              - Sid: MigratesTheVersion1Bucket
                Effect: Allow
                Action: [s3:DeleteObject, s3:GetObject]
                Resource: [!Sub "${Bucket.Arn}/log/*", !Sub "${Bucket.Arn}/export/*", !Sub "${Bucket.Arn}/progress"]
              - Effect: Allow
                Action: s3:ListBucket # without it, a missing object is a 403
                Resource: !GetAtt Bucket.Arn

  TypesRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement: [{Effect: Allow, Action: sts:AssumeRole, Principal: {Service: lambda.amazonaws.com}}]
      ManagedPolicyArns: [!Ref WriteLogs]
      Policies:
        - PolicyName: types
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: dynamodb:BatchGetItem
                Resource: !GetAtt Table.Arn
                Condition: {ForAllValues:StringLike: {dynamodb:LeadingKeys: [settings]}}
              - Effect: Allow
                Action: [s3:DeleteObject, s3:GetObject, s3:PutObject]
                Resource: !Sub ${Bucket.Arn}/types/*
              - Effect: Allow
                Action: s3:GetObject
                Resource: !Sub ${Bucket.Arn}/ledger/*
              - Effect: Allow
                Action: s3:ListBucket
                Resource: !GetAtt Bucket.Arn

  ApiRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement: [{Effect: Allow, Action: sts:AssumeRole, Principal: {Service: lambda.amazonaws.com}}]
      ManagedPolicyArns: [!Ref WriteLogs]
      Policies:
        - PolicyName: api
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              # The settings and the calendar are read from the table until a version 1 store is migrated.
              - Effect: Allow
                Action: [dynamodb:BatchGetItem, dynamodb:Query]
                Resource: !GetAtt Table.Arn
                Condition: {ForAllValues:StringLike: {dynamodb:LeadingKeys: [delta/*, calendar/*, settings]}}
              - Effect: Allow
                Action: s3:GetObject
                Resource: [!Sub "${Bucket.Arn}/calendar/*", !Sub "${Bucket.Arn}/ledger/*"]
              - Effect: Allow
                Action: s3:ListBucket
                Resource: !GetAtt Bucket.Arn
              - !If
                - Edits
                - {Effect: Allow, Action: [s3:DeleteObject, s3:PutObject], Resource: !Sub "${Bucket.Arn}/calendar/*"}
                - !Ref AWS::NoValue
              - !If
                - EditsByToken
                - {Effect: Allow, Action: secretsmanager:GetSecretValue, Resource: !Ref ApiWriteToken}
                - !Ref AWS::NoValue
              - !If
                - UsesToken
                - {Effect: Allow, Action: secretsmanager:GetSecretValue, Resource: !Ref ApiToken}
                - !Ref AWS::NoValue

  AlertsRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement: [{Effect: Allow, Action: sts:AssumeRole, Principal: {Service: lambda.amazonaws.com}}]
      ManagedPolicyArns: [!Ref WriteLogs]
      Policies:
        - PolicyName: alerts
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [dynamodb:BatchGetItem, dynamodb:Query]
                Resource: !GetAtt Table.Arn
                Condition: {ForAllValues:StringLike: {dynamodb:LeadingKeys: [alert, alert-progress]}}
              - Effect: Allow
                Action: dynamodb:PutItem
                Resource: !GetAtt Table.Arn
                Condition: {ForAllValues:StringLike: {dynamodb:LeadingKeys: [alert-progress]}}
              - Effect: Allow
                Action: s3:GetObject
                Resource: !Sub ${Bucket.Arn}/calendar/*
              - Effect: Allow
                Action: s3:ListBucket
                Resource: !GetAtt Bucket.Arn
              - Effect: Allow
                Action: sns:Publish
                Resource: !Ref AlertTopic

  CollectRole:
    Type: AWS::IAM::Role
    Condition: Collects
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement: [{Effect: Allow, Action: sts:AssumeRole, Principal: {Service: lambda.amazonaws.com}}]
      ManagedPolicyArns: [!Ref WriteLogs]
      Policies:
        - PolicyName: collect
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [dynamodb:BatchGetItem, dynamodb:PutItem]
                Resource: !GetAtt Table.Arn
                Condition: {ForAllValues:StringLike: {dynamodb:LeadingKeys: [cursor]}}
              - Effect: Allow
                Action: kinesis:PutRecords
                Resource: !GetAtt Stream.Arn

  # Logs, alarms and the dashboard. docs/operations.md says what to do about each alarm.

  FunctionLogs:
    Type: AWS::Logs::LogGroup
    Properties: {RetentionInDays: !Ref LogRetentionDays}

  AccessLogs:
    Type: AWS::Logs::LogGroup
    Properties: {RetentionInDays: !Ref LogRetentionDays}

  Alarms:
    Type: AWS::SNS::Topic
    Properties:
      Subscription: !If [SendsEmail, [{Protocol: email, Endpoint: !Ref AlarmEmail}], !Ref AWS::NoValue]

  IteratorAgeAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: Posts wait in the stream for more than ten minutes.
      Namespace: AWS/Lambda
      MetricName: IteratorAge
      Dimensions: [{Name: FunctionName, Value: !Ref IngestFunction}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 2
      ComparisonOperator: GreaterThanThreshold
      Threshold: 600000
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

  BacklogAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: Folds run out of time and leave deltas waiting.
      Namespace: twical
      MetricName: Backlog
      Dimensions: [{Name: Stack, Value: !Ref AWS::StackName}]
      Statistic: Maximum
      Period: 600
      EvaluationPeriods: 2
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

  StaleCalendarAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: No fold has finished for 20 minutes.
      Namespace: twical
      MetricName: Backlog
      Dimensions: [{Name: Stack, Value: !Ref AWS::StackName}]
      Statistic: SampleCount
      Period: 300
      EvaluationPeriods: 4
      ComparisonOperator: LessThanThreshold
      Threshold: 1
      TreatMissingData: breaching
      AlarmActions: [!Ref Alarms]

  FoldMemoryAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: The fold function is short of memory.
      Namespace: twical
      MetricName: FoldMemoryUsed
      Dimensions: [{Name: Stack, Value: !Ref AWS::StackName}]
      Statistic: Maximum
      Period: 600
      EvaluationPeriods: 2
      ComparisonOperator: GreaterThanThreshold
      Threshold: 70
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

  FailedBatchesAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: Lambda gave up on a batch. Mend the cause, then run twical redrive.
      Namespace: AWS/Lambda
      MetricName: OnFailureDestinationDeliveredEventCount
      Dimensions: [{Name: EventSourceMappingUUID, Value: !Ref IngestFunctionPosts}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

  DroppedPostsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: Posts expired in the stream, or a failed batch could not be kept.
      Namespace: AWS/Lambda
      MetricName: DroppedEventCount
      Dimensions: [{Name: EventSourceMappingUUID, Value: !Ref IngestFunctionPosts}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

  ApiErrorsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: The API answers with server errors.
      Namespace: AWS/ApiGateway
      MetricName: 5xx
      Dimensions: [{Name: ApiId, Value: !Ref Api}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 4
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

  FunctionErrorsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A function failed, timed out or ran out of memory.
      Metrics:
        - {Id: errors, Expression: SUM(METRICS())}
        - Id: ingest
          ReturnData: false
          MetricStat:
            Metric: {Namespace: AWS/Lambda, MetricName: Errors, Dimensions: [{Name: FunctionName, Value: !Ref IngestFunction}]}
            Period: 300
            Stat: Sum
        - Id: fold
          ReturnData: false
          MetricStat:
            Metric: {Namespace: AWS/Lambda, MetricName: Errors, Dimensions: [{Name: FunctionName, Value: !Ref FoldFunction}]}
            Period: 300
            Stat: Sum
        - Id: types
          ReturnData: false
          MetricStat:
            Metric: {Namespace: AWS/Lambda, MetricName: Errors, Dimensions: [{Name: FunctionName, Value: !Ref TypesFunction}]}
            Period: 300
            Stat: Sum
        - Id: alerts
          ReturnData: false
          MetricStat:
            Metric: {Namespace: AWS/Lambda, MetricName: Errors, Dimensions: [{Name: FunctionName, Value: !Ref AlertsFunction}]}
            Period: 300
            Stat: Sum
        - !If
          - Collects
          - Id: collect
            ReturnData: false
            MetricStat:
              Metric: {Namespace: AWS/Lambda, MetricName: Errors, Dimensions: [{Name: FunctionName, Value: !Ref CollectFunction}]}
              Period: 300
              Stat: Sum
          - !Ref AWS::NoValue
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

  Dashboard:
    Type: AWS::CloudWatch::Dashboard
    Condition: HasDashboard
    Properties:
      DashboardBody: !Sub |
        {"widgets": [
          {"type": "metric", "width": 8, "height": 6, "properties": {
            "title": "Posts", "region": "${AWS::Region}", "stat": "Sum", "period": 60, "metrics": [
              ["twical", "PostsRead", "Stack", "${AWS::StackName}"],
              ["twical", "PostsSkipped", "Stack", "${AWS::StackName}"],
              ["twical", "PostsFolded", "Stack", "${AWS::StackName}"]]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {
            "title": "Stream: records and refusals", "region": "${AWS::Region}", "stat": "Sum", "period": 60, "metrics": [
              ["AWS/Kinesis", "IncomingRecords", "StreamName", "${Stream}"],
              ["AWS/Kinesis", "WriteProvisionedThroughputExceeded", "StreamName", "${Stream}"]]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {
            "title": "Stream: wait (ms)", "region": "${AWS::Region}", "stat": "Maximum", "period": 60, "metrics": [
              ["AWS/Lambda", "IteratorAge", "FunctionName", "${IngestFunction}"]]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {
            "title": "Backlog (deltas)", "region": "${AWS::Region}", "stat": "Maximum", "period": 60, "metrics": [
              ["twical", "Backlog", "Stack", "${AWS::StackName}"]]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {
            "title": "Fold memory (% of its limit)", "region": "${AWS::Region}", "stat": "Maximum", "period": 60, "metrics": [
              ["twical", "FoldMemoryUsed", "Stack", "${AWS::StackName}"]]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {
            "title": "Time of a run (ms)", "region": "${AWS::Region}", "stat": "Maximum", "period": 60, "metrics": [
              ["AWS/Lambda", "Duration", "FunctionName", "${IngestFunction}"],
              ["AWS/Lambda", "Duration", "FunctionName", "${FoldFunction}"]]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {
            "title": "Failures", "region": "${AWS::Region}", "stat": "Sum", "period": 60, "metrics": [
              ["AWS/Lambda", "Errors", "FunctionName", "${IngestFunction}"],
              ["AWS/Lambda", "Errors", "FunctionName", "${FoldFunction}"],
              ["AWS/Lambda", "Errors", "FunctionName", "${TypesFunction}"],
              ["AWS/Lambda", "Errors", "FunctionName", "${AlertsFunction}"],
              ["AWS/Lambda", "Errors", "FunctionName", "${ApiFunction}"]]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {
            "title": "API: requests and errors", "region": "${AWS::Region}", "stat": "Sum", "period": 60, "metrics": [
              ["AWS/ApiGateway", "Count", "ApiId", "${Api}"],
              ["AWS/ApiGateway", "4xx", "ApiId", "${Api}"],
              ["AWS/ApiGateway", "5xx", "ApiId", "${Api}"]]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {
            "title": "API: latency (ms, p99)", "region": "${AWS::Region}", "stat": "p99", "period": 60, "metrics": [
              ["AWS/ApiGateway", "Latency", "ApiId", "${Api}"]]}}
        ]}

Outputs:
  ApiUrl:
    Description: For twical events --api and twical serve --api
    Value: !Sub https://${Api}.execute-api.${AWS::Region}.${AWS::URLSuffix}
  StreamName:
    Description: For twical ingest --stream
    Value: !Ref Stream
  TokenSecret:
    Condition: UsesToken
    Description: The secret that holds the API's token
    Value: !Ref ApiToken
  WriteTokenSecret:
    Condition: EditsByToken
    Description: The secret that holds the token for corrections
    Value: !Ref ApiWriteToken
  DashboardName:
    Condition: HasDashboard
    Value: !Ref Dashboard
  AlarmTopic:
    Value: !Ref Alarms
  # Commands that take --stack read the four below, and StreamName.
  AlertTopic:
    Value: !Ref AlertTopic
  TableName:
    Value: !Ref Table
  BucketName:
    Value: !Ref Bucket
  FailedBatchBucketName:
    Value: !Ref FailedBatches
